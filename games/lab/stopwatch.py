"""Times a lone player's wait, with the real pacer and the real frames on a simulated clock.

The player always cuts, passes and accepts, taps the moment that a button works, and never skips the count.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, pairwise
from random import Random

from django.conf import settings
from msgspec import Struct
from msgspec.structs import replace

from games import pacer
from games.engine.calls import Kind
from games.engine.events import won_by_ordago
from games.engine.lances import Phase
from games.engine.seats import SEATS
from games.state import answers, moves, signalling
from games.state.moves import Moment
from games.state.table import Person, Setup, Table
from games.table import frames
from games.table.frames import Frame
from games.table.seats import Bubble, Talk
from games.table.sight import sight_of

#: As `doubleTapMs` in static/js/connection.js.
DOUBLE_TAP = 0.4

_SEAT, _PLAYER = 0, 1
_HABITS = (Kind.NO_HAY_MUS, Kind.PASO, Kind.QUIERO)
_START = datetime(2030, 1, 1, tzinfo=UTC)
_ALWAYS_THERE = {_PLAYER: datetime.max.replace(tzinfo=UTC)}


class Timing(Struct, frozen=True):
    """One hand, in seconds."""

    #: From the deal until the button for the next hand works.
    wait: float
    #: The part of it with the cards up.
    count: float
    showdown: bool
    #: How long each of the computers' calls stayed in its bubble, unless the player's own tap cleared it.
    calls: list[float]
    #: How long each payment had to itself, before anything else was told.
    payments: list[float]


class _Page:
    """Plays frames in turn, as static/js/table/film.js does, and keeps the time at which each came up."""

    def __init__(self, now: float) -> None:
        self.shown: list[tuple[float, Frame]] = []
        self.taps = [now]
        self._free_at = now
        self._events = self._heard = 0

    def receive(self, table: Table, now: float) -> None:
        sight = sight_of(table, _SEAT, settings.MUS_PACE, None)
        self._free_at = max(self._free_at, now)
        for frame in frames.frames_since(sight, self._events, self._heard):
            self.shown.append((self._free_at, frame))
            self._free_at += frame.hold
        self._events, self._heard = len(table.hand.events), len(table.talk)

    def tap(self) -> float:
        """The time at which the buttons work. They ignore taps for a moment after a tap or other buttons."""
        # While cards are up, the button that skips the count stands in their place.
        guarded_from = self._free_at if self.shown[-1][1].phase == Phase.COUNT else self.taps[-1]
        self.taps.append(max(self._free_at, guarded_from + DOUBLE_TAP * settings.MUS_PACE))
        return self.taps[-1]

    def bubble_times(self, seat: int) -> Iterator[float]:
        changes: list[tuple[float, Bubble | None]] = []
        for at, frame in self.shown:
            talk = frame.regions[f"talk-{seat}"]
            assert isinstance(talk, Talk)
            if not changes or changes[-1][1] != talk.bubble:
                changes.append((at, talk.bubble))
        for (since, bubble), (until, _) in pairwise(changes):
            if bubble and isinstance(bubble.about, Kind) and until not in self.taps:
                yield until - since

    def payment_times(self) -> Iterator[float]:
        scores = [(at, frame.regions["score-0"], frame.regions["score-1"]) for at, frame in self.shown]
        for (_, *before), (since, *after), (_, frame) in zip(
            scores, scores[1:], self.shown[1:], strict=False
        ):
            if before != after and any(line.kind in ("counted", "dejepaid") for line in frame.lines):
                later = (at for at, other in self.shown if at > since and other.lines)
                if (until := next(later, None)) is not None:
                    yield until - since


def timings(setup: Setup, speed: str, rng: Random) -> Iterator[Timing]:
    """The hands of one match after another."""
    people, now = (Person(_PLAYER, "", 0, speed), None, None, None), 0.0
    for match_id in count(1):
        table = replace(moves.begin(setup, people, _moment(now, rng)), match_id=match_id)
        while not table.closed:
            page = _Page(now)
            table = _play_hand(table, page, rng)
            dealt_at, now = now, page.tap()
            cards_up = next(at for at, frame in page.shown if frame.phase == Phase.COUNT)
            calls = [time for seat in SEATS if seat != _SEAT for time in page.bubble_times(seat)]
            showdown = won_by_ordago(table.hand.events)
            yield Timing(now - dealt_at, now - cards_up, showdown, calls, list(page.payment_times()))
            table = moves.go_on(table, _moment(now, rng))


def _play_hand(table: Table, page: _Page, rng: Random) -> Table:
    now = page.taps[-1]
    page.receive(table, now)
    while not table.hand.over:
        if step := pacer.next_step(table, _ALWAYS_THERE, _moment(now, rng).now):
            now = max(now, (step.at - _START).total_seconds())
            table = _take(table, step, _moment(now, rng))
            if step.task is pacer.Task.SENA:
                continue
        else:
            now, call = page.tap(), next(kind for kind in _HABITS if kind in table.hand.legal(_SEAT))
            table = answers.call(table, _moment(now, rng), _PLAYER, table.prompt, call)
        page.receive(table, now)
    return table


def _take(table: Table, step: pacer.Step, moment: Moment) -> Table:
    if step.task is pacer.Task.SENA:
        due = signalling.next_computer_sena(table, step.seat, moment.pace)
        assert due is not None
        sent = signalling.send(table, step.seat, due[1], moment.now, moment.rng)
        return replace(table, senas=(*table.senas, sent))
    call = pacer.think(table, step.seat, moment.rng) if step.task is pacer.Task.CALL else None
    return pacer.move_for(table, step, call)(table, moment)


def _moment(seconds: float, rng: Random) -> Moment:
    return Moment(_START + timedelta(seconds=seconds), rng, settings.MUS_PACE)
