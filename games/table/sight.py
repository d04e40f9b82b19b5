"""All that one viewer may know of a live table. Pages learn of cards and señas from this alone."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import FORMER_PLAYER
from games.engine.events import Event, Shown
from games.engine.match import Standing
from games.engine.senas import Sena
from games.engine.talk import Phrase, open_question
from games.engine.view import SeatView
from games.state.characters import without_twins
from games.state.table import Chair, Person, Setup, Table
from games.table.cast import Cast, seats_of_deleted
from games.table.sharing import once_for_all


class Sight(Struct, frozen=True, kw_only=True):
    view: SeatView
    match_id: int
    hand_number: int
    prompt: str
    setup: Setup
    chairs: tuple[Chair, ...]
    standing: Standing
    standing_after: Standing
    previous_count: tuple[Event, ...]
    ready: frozenset[int]
    deferred: frozenset[int]
    may_defer: bool
    #: Each sending of a seña, in this hand, that the viewer made or saw.
    gestures: tuple[tuple[int, Sena], ...]
    #: For each of the gestures, how many calls had been made.
    gestures_after: tuple[int, ...]
    #: The viewer is done with the match's last count.
    over: bool
    #: Seconds on the page for each second of a beat.
    tempo: float
    deadline: datetime | None
    #: (seat, timestamp) at which a computer will take over from an absent person who is to speak.
    stand_ins: tuple[tuple[int, float], ...]
    #: What the viewer may say to their partner now. What has been said is in `view.talk`.
    phrases: tuple[Phrase, ...]
    #: The viewer has asked their partner, who may still answer.
    asking: bool

    @property
    def cast(self) -> Cast:
        return Cast(self.view.seat, self.chairs)

    @property
    def yet_to_speak(self) -> frozenset[int]:
        """At a duplicate table, the view leaves out whoever waits for their partner after "Tú dirás"."""
        return frozenset(self.view.to_act).union(self.deferred if self.setup.policy.duplicate else ())


def sight_of(
    table: Table,
    seat: int | None,
    pace: float,
    deadline: datetime | None,
    stand_ins: Mapping[int, datetime] | None = None,
) -> Sight:
    shared, seen = _shared(table), table.senas_seen_by(seat)
    over = table.closed or (shared.standing_after.winner is not None and seat in table.ready)
    return Sight(
        view=table.view(seat),
        match_id=table.match_id,
        hand_number=table.hand_number,
        prompt=f"{shared.prompt}.over" if over else shared.prompt,
        setup=table.setup,
        chairs=shared.chairs,
        standing=table.standing,
        standing_after=shared.standing_after,
        previous_count=shared.previous_count,
        ready=table.ready,
        deferred=table.deferred,
        may_defer=seat is not None and seat in table.hand.to_act and table.may_defer(seat),
        gestures=tuple((sent.seat, sent.sena) for sent in seen) if seen else (),
        gestures_after=tuple(sent.after_call for sent in seen) if seen else (),
        phrases=() if seat is None else table.phrases_for(seat),
        asking=seat is not None and shared.asking == seat,
        over=over,
        tempo=pace * shared.speed_factor,
        deadline=deadline,
        stand_ins=_awaited(stand_ins, seat) if stand_ins else (),
    )


class _Shared(Struct, frozen=True):
    """The parts of a sight that take some working out, and are the same from every seat."""

    prompt: str
    chairs: tuple[Chair, ...]
    standing_after: Standing
    previous_count: tuple[Event, ...]
    asking: int | None
    speed_factor: float


@once_for_all
def _shared(table: Table) -> _Shared:
    earlier = table.previous.events if table.previous else ()
    count_from = next((index for index in reversed(range(len(earlier))) if type(earlier[index]) is Shown), 0)
    question = open_question(table.hand, table.talk)
    return _Shared(
        table.prompt,
        without_twins(_as_it_ended(table) if table.ended else table.chairs),
        table.standing.after(table.hand, table.rules),
        earlier[count_from:],
        question.seat if question else None,
        table.speed_factor,
    )


def _awaited(stand_ins: Mapping[int, datetime], viewer: int | None) -> tuple[tuple[int, float], ...]:
    return tuple((seat, round(time.timestamp(), 1)) for seat, time in stand_ins.items() if seat != viewer)


def _as_it_ended(table: Table) -> tuple[Chair, ...]:
    deleted = seats_of_deleted(table.dealt_to, table.departures, table.hand_number)
    return tuple(
        replace(chair, person=Person(FORMER_PLAYER, "", chair.bot)) if seat in deleted else chair
        for seat, chair in enumerate(table.chairs)
    )
