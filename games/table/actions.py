"""The viewer's buttons, and the caption that says what is happening or what is being asked."""

from collections.abc import Mapping

from django.utils.html import escape, format_html
from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.envites import MINIMUM_BET, Envite
from games.engine.lances import Phase
from games.state.purpose import Replays
from games.state.table import Chair
from games.table import narration, words
from games.table.cast import Cast, name_of
from games.table.region import EMPTY, Region
from games.table.scene import Scene
from games.table.sight import Sight
from games.table.wording import gettext as _

USUAL_BETS = (2, 5)
#: Declining is always on the left, so that the thumb learns where things are.
_ORDER = (Kind.NO_HAY_MUS, Kind.MUS, Kind.DESCARTE, Kind.PASO, Kind.NO_QUIERO, Kind.QUIERO, Kind.ENVIDO)
_NAMING_NOBODY = (ev.Reshuffled, ev.Settled, ev.DejePaid, ev.GameWon)
_ANNOUNCED = (ev.Dealt, ev.Drew, ev.ManoMoved, ev.Declared, *_NAMING_NOBODY)


class Button(Struct, frozen=True):
    call: str
    label: str


class Calls(Region, frozen=True):
    template = "games/_calls.html"

    legal: tuple[Kind, ...]
    target: int
    may_defer: bool

    minimum = MINIMUM_BET

    @property
    def facing(self) -> bool:
        return Kind.QUIERO in self.legal

    @property
    def buttons(self) -> list[Button]:
        kinds = [kind for kind in _ORDER if kind in self.legal]
        plain = [Button(kind, words.call_name(kind)) for kind in kinds if kind is not Kind.ENVIDO]
        bets = [
            Button(
                f"{Kind.ENVIDO} {amount}",
                str(words.RAISE_BUTTONS[amount]) if self.facing else words.call_name(Kind.ENVIDO, amount),
            )
            for amount in USUAL_BETS
            if Kind.ENVIDO in kinds
        ]
        return plain + bets


class Skip(Region, frozen=True):
    template = "games/_skip.html"


class Continue(Region, frozen=True):
    """What follows a count: going on, for a player who has not yet, and the hand's replay."""

    template = "games/_continue.html"

    match_id: int
    hand_number: int
    #: Others are playing, so the replay opens beside the table instead of in its place.
    in_company: bool
    awaited: bool
    game_over: bool
    match_over: bool
    may_replay: bool


class Caption(Region, frozen=True):
    @property
    def tone(self) -> str:
        return ""

    @property
    def text(self) -> str:
        return ""

    def markup(self, inner: Mapping[str, Region]) -> str:
        return format_html('<p class="{}">{}</p>', self.tone, self.text)


class Announcement(Caption, frozen=True):
    event: ev.Event
    cast: Cast

    @property
    def tone(self) -> str:
        if not isinstance(self.event, ev.GameWon):
            return ""
        return "loud by-ordago" if self.event.by_ordago else "loud"

    @property
    def text(self) -> str:
        if isinstance(self.event, ev.GameWon):
            return self.cast.sides.game_won(self.event.pair, self.event.by_ordago)
        return narration.sentence(self.event, (), 0, self.cast)


class Prompt(Caption, frozen=True):
    phase: Phase
    envite: Envite | None

    @property
    def tone(self) -> str:
        return "yours"

    @property
    def text(self) -> str:
        if self.envite is None:
            return (
                _("Your turn: new cards, or play these?")
                if self.phase is Phase.MUS
                else _("Tap the cards to throw away")
            )
        terms = {"lance": words.PHASES[self.phase], "stake": self.envite.stake, "deje": self.envite.deje}
        if self.envite.ordago:
            return _("Órdago at %(lance)s! Refusing costs %(deje)s") % terms
        if self.envite.bettor is not None:
            return _("%(stake)s at %(lance)s. Refusing costs %(deje)s") % terms
        return _("Your turn at %(lance)s") % terms


class Waiting(Caption, frozen=True):
    chairs: tuple[Chair, ...]

    @property
    def text(self) -> str:
        return _("Waiting for %(names)s") % {"names": ", ".join(map(name_of, self.chairs))}


class WaitingForAbsent(Caption, frozen=True):
    chair: Chair
    stand_in_at: float

    def markup(self, inner: Mapping[str, Region]) -> str:
        seconds = format_html('<b data-until="{}"></b>', self.stand_in_at)
        pattern = escape(_("%(name)s is away. A computer stands in within %(seconds)s s"))
        return "<p>" + pattern % {"name": escape(name_of(self.chair)), "seconds": seconds} + "</p>"


def actions(sight: Sight, scene: Scene, *, current: bool) -> Region:
    view = sight.view
    if not current:
        return Skip() if scene.shown else EMPTY
    if view.legal:
        return Calls(view.legal, view.target, sight.may_defer)
    if scene.shown and not sight.over:
        return Continue(
            sight.match_id,
            sight.hand_number,
            in_company=any(chair.person for seat, chair in enumerate(sight.chairs) if seat != view.seat),
            awaited=view.seat is not None and view.seat not in sight.ready,
            game_over=view.winner is not None,
            match_over=sight.standing_after.winner is not None,
            may_replay=sight.setup.policy.replays is Replays.OPEN,
        )
    return EMPTY


def caption(sight: Sight, scene: Scene, *, current: bool) -> Region:
    view = sight.view
    if current and view.legal:
        return Prompt(view.phase, view.envite)
    if current and sight.stand_ins:
        absent, time = sight.stand_ins[0]
        return WaitingForAbsent(sight.chairs[absent], time)
    if current and view.to_act:
        return Waiting(tuple(sight.chairs[seat] for seat in view.to_act))
    if current and view.seat in sight.ready and not sight.over:
        people = (seat for seat, chair in enumerate(sight.chairs) if chair.played_by_person)
        if awaited := tuple(sight.chairs[seat] for seat in people if seat not in sight.ready):
            return Waiting(awaited)
    if isinstance(scene.last, _NAMING_NOBODY) and view.seat is not None:
        # Without the names, every table shares one rendering.
        return Announcement(scene.last, Cast(view.seat))
    return Announcement(scene.last, sight.cast) if isinstance(scene.last, _ANNOUNCED) else EMPTY
