"""Sending a seña: who sees it, and when a computer chooses to risk it."""

from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from games.bots import Level
from games.engine.seats import SEATS, partner_of, rivals_of
from games.engine.senas import Sena, allowed_senas, senas_may_pass
from games.state import duplicate, gaze, lesson
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import SentSena, Source, Table

GESTURE = 1.0
CAUGHT_LOOKING = 0.6
CAUGHT_OTHERWISE = 0.05
#: How far back a page may date a seña, so that the network does not spoil its timing.
NETWORK_ALLOWANCE = timedelta(milliseconds=300)
#: How often each level waits for a gap.
CARE = {Level.EASY: 0.0, Level.NORMAL: 0.5, Level.HARD: 1.0}


def send(table: Table, seat: int, sena: Sena, at: datetime, rng: Random) -> SentSena:
    if not table.rules.senas:
        raise TableRefusedError(TableRefusal.SENAS_OFF)
    if table.closed or not senas_may_pass(table.hand) or table.awaits_partner(seat):
        raise TableRefusedError(TableRefusal.SENA_NOT_NOW)
    if sena not in allowed_senas(table.hand, seat):
        raise TableRefusedError(TableRefusal.SENA_NOT_TRUE)
    caught = [
        rival
        for rival in rivals_of(seat)
        if (
            duplicate.catches(table, rival, seat, sena)
            if table.policy.duplicate
            else rng.random() < risk(table, seat, rival, at.timestamp())
        )
    ]
    seen_by = tuple(sorted([partner_of(seat), *caught]))
    computers = tuple(one for one in SEATS if table.chairs[one].played_by is not Source.PLAYER)
    return SentSena(seat, sena, table.hand.mus_rounds, len(table.hand.calls), seen_by, at, computers)


def risk(table: Table, seat: int, rival: int, time: float) -> float:
    """The chance that the rival catches a gesture begun at that time."""
    looked = any(target == seat for _, target in gaze.glances(table, rival, time, time + GESTURE))
    return CAUGHT_LOOKING if looked else CAUGHT_OTHERWISE


def next_computer_sena(table: Table, seat: int, pace: float) -> tuple[datetime, Sena] | None:
    """The next true seña that a computer has to send, and when: always before the question opens."""
    if not table.rules.senas or (table.policy.guided and not lesson.signals(table.hand_number, seat)):
        return None
    sent = [sent for sent in table.senas if sent.seat == seat and sent.mus_round == table.hand.mus_rounds]
    unsent = [sena for sena in allowed_senas(table.hand, seat) if all(sena is not one.sena for one in sent)]
    if not unsent:
        return None
    second = timedelta(seconds=pace * table.speed_factor)
    whim = Random(f"{table.gaze_seed} {table.hand_number} {table.hand.mus_rounds} {seat} {len(sent)}")
    latest = table.opens_at - 0.1 * second
    earliest = sent[-1].at + GESTURE * second if sent else table.senas_at + 0.4 * whim.random() * second
    if earliest < latest and whim.random() < CARE[table.setup.level]:
        earliest = _first_gap(table, seat, earliest, latest)
    return min(earliest, latest), unsent[0]


def with_all_senas(table: Table, pace: float, rng: Random) -> Table:
    """Every seat sends its true señas as a computer would, for play away from a live table."""
    for seat in SEATS:
        while due := next_computer_sena(table, seat, pace):
            table = replace(table, senas=(*table.senas, send(table, seat, due[1], due[0], rng)))
    return table


def _first_gap(table: Table, seat: int, earliest: datetime, latest: datetime) -> datetime:
    """Like a person, a computer waits until no rival is looking, without knowing when one will again."""
    step, at = timedelta(milliseconds=100), earliest
    while at < latest and any(
        gaze.looks_at(table, rival, at.timestamp()) == seat for rival in rivals_of(seat)
    ):
        at += step
    return at
