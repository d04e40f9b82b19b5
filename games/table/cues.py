"""What a page sounds, and may say aloud, as it shows an event. static/js/table/sounds.js has the notes."""

from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.talk import Spoken
from games.state.durations import is_showdown
from games.table import words
from games.table.cast import Sides
from games.table.talk import PHRASES


class Cue(Struct, frozen=True, array_like=True, omit_defaults=True):
    sound: str
    #: Who speaks, and what they say, in the viewer's language.
    seat: int | None = None
    words: str = ""


TURNING = Cue("turning")


def of_event(event: ev.Event, sides: Sides) -> list[Cue]:
    match event:
        case ev.Called(kind=Kind.DESCARTE):
            return [Cue("descarte")]
        case ev.Called(seat=seat, kind=kind, amount=amount, facing=facing):
            sound = "raise" if facing and kind is Kind.ENVIDO else kind.value
            return [Cue(sound, seat, words.call_name(kind, amount, facing=facing))]
        case ev.Dealt() | ev.Drew():
            return [Cue("deal")]
        case ev.Settled(how=ev.How.ORDAGO):
            return [Cue("roll")]
        case ev.Counted(pair=pair) if is_showdown(event):
            return [_ending(pair, sides)]
        case ev.GameWon(pair, by_ordago=False):
            return [_ending(pair, sides)]
        case ev.DejePaid(amount=amount) | ev.Counted(amount=amount) if amount:
            return [Cue("piedras")]
    return []


def of_phrase(said: Spoken) -> Cue:
    return Cue("talk", said.seat, str(PHRASES[said.phrase]))


def _ending(winner: int, sides: Sides) -> Cue:
    return Cue("won" if sides.us in (None, winner) else "lost")
