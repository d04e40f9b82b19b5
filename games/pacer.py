"""Makes whatever is due happen: a computer's call, seña or answer, a stand-in, the turn clock, the next deal.

What is due follows from stored times alone, so a restart loses no timer, and when two processes take
the same step, the second changes nothing.
"""

import logging
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random

from django.conf import settings
from msgspec import Struct

from games import bots, services
from games.engine import play
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.seats import SEATS, partner_of
from games.state import clocks, duplicate, lesson, moves, seating, signalling, talking
from games.state.characters import character_in
from games.state.table import Author, Source, Table

logger = logging.getLogger(__name__)

#: When each player's presence ends, or ended, by player id.
Attendance = Mapping[int, datetime]

#: An overlap with lost time that is too short to be worth a new wait.
_NO_LOSS = timedelta(seconds=0.1)
#: Seconds between a question's opening and a computer's call, when it had time to think before.
_BREATH = 0.35
_SAFEST = (Kind.NO_HAY_MUS, Kind.PASO, Kind.NO_QUIERO)


class Task(Enum):
    """In order of precedence, among those due at the same time."""

    SENA = auto()
    STAND_IN = auto()
    ANSWER = auto()
    CALL = auto()
    GO_ON = auto()
    #: The server lost time while the table waited for a person, so the wait starts again.
    WAIT_AGAIN = auto()
    #: The machine's clock has been set back, and the table's times must follow.
    SET_BACK = auto()


class Step(Struct, frozen=True):
    at: datetime
    task: Task
    seat: int = 0


def next_step(table: Table, attendance: Attendance, now: datetime) -> Step | None:
    """None while the table waits for a person, or sleeps because nobody who is to play is there."""
    until = _presence_ends(table, attendance)
    present = {seat for seat in until if until[seat] > now}
    if table.closed:
        return None
    if clocks.is_ahead(table, now, settings.MUS_PACE):
        return Step(now, Task.SET_BACK)
    if not (present or _heir_is_there(table, attendance, now)):
        # Watchers are shown the result of a match whose players have gone home from its last count.
        return Step(table.opens_at + settings.MUS_READY_WAIT, Task.GO_ON) if table.ended else None
    steps = _after_count(table, present) if table.hand.over else _in_play(table, until, now)
    return min(steps, key=lambda step: (step.at, step.task.value), default=None)


def stand_in_times(table: Table, attendance: Attendance, now: datetime) -> dict[int, datetime]:
    """By seat, when a computer will take over from each absent person that the table is waiting for."""
    until = _presence_ends(table, attendance)
    awake = any(time > now for time in until.values()) or _heir_is_there(table, attendance, now)
    return _stand_ins(table, until, now) if awake and not table.closed else {}


def deadline(table: Table) -> datetime | None:
    """When the table stops waiting for its people, if it ever does."""
    since = max(table.opens_at, table.woke_at)
    if table.hand.over:
        shared = len(table.people) > 1 or any(chair.heir for chair in table.chairs)
        return since + settings.MUS_READY_WAIT * max(table.speed_factor, 1) if shared else None
    timed = table.setup.turn_clock and table.policy.turn_clock
    return since + timedelta(seconds=table.setup.turn_clock) if timed else None


def allowing_for(table: Table, step: Step, lost_until: datetime | None) -> Step:
    """The step that is due, unless it would go ahead without a person on time that the server lost."""
    if lost_until is None or lost_until <= clocks.waiting_since(table) + _NO_LOSS:
        return step
    if step.task is Task.GO_ON:
        time_is_up = bool(_not_ready(table))
    else:
        time_is_up = step.task in (Task.STAND_IN, Task.CALL) and table.chairs[step.seat].played_by_person
    return Step(lost_until, Task.WAIT_AGAIN) if time_is_up else step


def think(table: Table, seat: int, chance: Random | None = None) -> Call:
    """A computer's call. It takes milliseconds, so run it off the event loop and outside any transaction."""
    if table.policy.guided:
        return lesson.next_call(table.hand_number, table.hand, seat)
    view, manners = table.view(seat), manners_of(table, seat)
    rng = Random((chance or services.chance).getrandbits(64))
    if table.policy.duplicate:
        view, rng = duplicate.computers_view(table, seat), duplicate.dice(table, seat)
    try:
        character, edition = character_in(table.chairs[seat], table.setup), duplicate.hard_edition(table)
        call = bots.choose(view, table.setup.level, rng, manners, frozenset(table.people), character, edition)
        play.check(table.hand, call)
    except Exception:
        logger.exception("A computer player failed at %s; it makes the safest call", table.prompt)
        if view.phase is Phase.DESCARTE:
            return Call(seat, Kind.DESCARTE, cards=view.cards[-1:])
        return Call(seat, next(kind for kind in _SAFEST if kind in view.legal))
    return call


def manners_of(table: Table, seat: int) -> bots.Partner:
    partner = partner_of(seat)
    if not table.chairs[partner].played_by_person:
        return bots.Partner.COMPUTER
    return bots.Partner.HUMAN_DEFERRING if partner in table.deferred else bots.Partner.HUMAN


def take(table: Table, step: Step, call: Call | None = None) -> Table:
    """Take a step, unless the table has moved on. A CALL step uses `call`, from `think`, if it is given."""
    if step.task is Task.SENA:
        return services.send_computer_sena(table, step.seat)
    return services.change_if_current(table, move_for(table, step, call))


def move_for(table: Table, step: Step, call: Call | None = None) -> services.Move:
    """What any step but a seña does to the table.

    A computer may spend a CALL step on asking its partner, and then the call falls due again.
    """
    if step.task is Task.STAND_IN:
        return lambda known, _: seating.stand_in(known, step.seat)
    if step.task is Task.GO_ON:
        return moves.go_on
    if step.task is Task.ANSWER:
        return lambda known, _: talking.with_computers_answer(known)
    if step.task is Task.WAIT_AGAIN:
        return lambda known, _: clocks.wait_from(known, step.at)
    if step.task is Task.SET_BACK:
        return clocks.set_back
    chosen, author = call or think(table, step.seat), _author(table, step.seat)
    if talking.asks_first(table, chosen):
        return lambda known, at: talking.ask(known, at, step.seat)
    return lambda known, at: moves.make_call(known, chosen, author, at)


def _presence_ends(table: Table, attendance: Attendance) -> dict[int, datetime]:
    return {seat: attendance.get(person.id, table.woke_at) for seat, person in table.people.items()}


def _heir_is_there(table: Table, attendance: Attendance, now: datetime) -> bool:
    return any(attendance.get(chair.heir.id, now) > now for chair in table.chairs if chair.heir)


def _stand_ins(table: Table, until: Mapping[int, datetime], now: datetime) -> dict[int, datetime]:
    return {
        seat: max(clocks.waiting_since(table), until[seat]) + settings.MUS_STAND_IN_WAIT
        for seat in table.hand.to_act
        if table.policy.stand_ins and table.chairs[seat].played_by_person and until[seat] <= now
    }


def _in_play(table: Table, until: Mapping[int, datetime], now: datetime) -> Iterator[Step]:
    for seat, time in _stand_ins(table, until, now).items():
        yield Step(time, Task.STAND_IN, seat)
    for seat in SEATS:
        by_computer = not table.chairs[seat].played_by_person
        if by_computer and (due := signalling.next_computer_sena(table, seat, settings.MUS_PACE)):
            yield Step(due[0], Task.SENA, seat)
    if (owing := talking.computer_to_answer(table)) is not None:
        yield Step(table.spoke_at, Task.ANSWER, owing)
    for seat in table.hand.to_act:
        if not table.chairs[seat].played_by_person:
            if not _lets_a_person_speak(table, seat):
                listening = talking.awaits_answer(table, seat) and until[partner_of(seat)] > now
                waited = max(table.opens_at, table.spoke_at) + _answer_wait(table)
                yield Step(waited if listening else _speaks_at(table), Task.CALL, seat)
        # Or the clock would be a stand-in by another name.
        elif (time_up := deadline(table)) and (table.policy.stand_ins or until[seat] > now):
            yield Step(time_up, Task.CALL, seat)


def _not_ready(table: Table) -> set[int]:
    return {seat for seat in SEATS if table.chairs[seat].played_by_person} - table.ready


def _after_count(table: Table, present: set[int]) -> Iterator[Step]:
    awaited = _not_ready(table)
    if not awaited:
        yield Step(table.spoke_at, Task.GO_ON)
    # Whoever is alone at the table is never hurried.
    elif (time_up := deadline(table)) and (len(present) > 1 or not present & awaited):
        yield Step(time_up, Task.GO_ON)


def _lets_a_person_speak(table: Table, seat: int) -> bool:
    if table.policy.duplicate:
        return duplicate.waits_for_a_person(table)
    partner = partner_of(seat)
    asked_too = table.hand.envite is not None and partner in table.hand.to_act
    return asked_too and table.chairs[partner].played_by_person and partner not in table.deferred


def _speaks_at(table: Table) -> datetime:
    """A computer seems to think from the last word, while pages still show what that brought about."""
    second = timedelta(seconds=settings.MUS_PACE * table.speed_factor)
    return max(table.spoke_at + _pause(table) * second, table.opens_at + _BREATH * second)


def _pause(table: Table) -> float:
    """In seconds at the normal speed. It follows from what the whole table knows, never from the cards."""
    envite = table.hand.envite
    if table.hand.phase is Phase.DESCARTE:
        seconds = 0.25
    elif envite is None or envite.bettor is None:
        seconds = 0.65
    else:
        seconds = 1.6 if envite.ordago else 1.0
    return seconds + 0.15 * Random(table.prompt).random()


def _answer_wait(table: Table) -> timedelta:
    """Fast play does not shorten it, since reading and tapping take no less."""
    return timedelta(seconds=talking.ANSWER_WAIT * settings.MUS_PACE * max(table.speed_factor, 1))


def _author(table: Table, seat: int) -> Author:
    chair, level = table.chairs[seat], table.setup.level
    if chair.person is None or chair.reserved:
        return Author(Source.BOT, level=level)
    return Author(Source.STAND_IN if chair.stand_in else Source.CLOCK, chair.person.id, level)
