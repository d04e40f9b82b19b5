"""Keeps a tournament's seating in step with its results, its settings and the clock."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games import compiled
from games.engine.record import UnknownRulesError
from games.jobs import runner
from games.jobs.models import Job, Priority
from rooms.common.refusals import RefusedError
from rooms.tournaments.formats import seating as seatings
from rooms.tournaments.formats.hall import Hall, Timetable
from rooms.tournaments.formats.records import Fixture, Seating
from rooms.tournaments.models import Arrangement, FixtureRoom, Round, Tournament
from rooms.tournaments.services import consent, queries, tables
from rooms.tournaments.services.access import lock
from rooms.tournaments.signals import fixtures_ready


class Turns:
    """What keeps a fixture's online room from being dealt, as its tournament is seated at one moment."""

    def __init__(self, tournament: Tournament, hall: Hall, time: int) -> None:
        assert tournament.contest
        self.tournament, self.fixtures, self.time = tournament, tournament.contest.fixtures, time
        self._timetable = Timetable(tournament.contest, hall, tournament.seating.began, time)
        self._own_starts = hall.own_starts

    def is_on_hold(self, fixture: Fixture) -> bool:
        """A match that was put off waits only for its own time."""
        in_play = self.tournament.seating.round
        put_off = fixture.round < in_play and fixture.id in self._own_starts
        return self.tournament.by_rounds and fixture.round != in_play and not put_off

    def not_before(self, fixture: Fixture) -> datetime | None:
        start = self._timetable.start_of(fixture)
        return moment(start) if start > self.time else None


def seconds(at: datetime | None) -> int:
    return int(at.timestamp()) if at else 0


def now() -> int:
    return seconds(timezone.now())


def moment(time: int) -> datetime:
    return datetime.fromtimestamp(time, UTC)


def hall_from(
    tournament: Tournament, rounds: Iterable[Round], own: Iterable[Arrangement], dealt: Iterable[int] = ()
) -> Hall:
    rounds, own = list(rounds), list(own)
    return Hall(
        tables=tournament.table_count,
        by_rounds=tournament.by_rounds,
        online=tournament.venue == Tournament.Venue.ONLINE,
        start=seconds(tournament.starts_at),
        round_starts={one.number: seconds(one.starts_at) for one in rounds if one.starts_at},
        deadlines={one.number: seconds(one.deadline) for one in rounds if one.deadline},
        own_starts={one.fixture: seconds(one.starts_at) for one in own if one.starts_at},
        own_tables={one.fixture: one.table for one in own if one.table},
        dealt=frozenset(dealt),
    )


def hall_of(tournament: Tournament) -> Hall:
    own = tournament.arrangements.exclude(starts_at=None, table=None)
    return hall_from(tournament, tournament.rounds.all(), own, consent.being_played(tournament))


def reseat(tournament: Tournament, decided: Iterable[Fixture] = (), moved: Seating | None = None) -> None:
    """Call with it locked, after any change. `decided` have other results, and `moved` has other seats."""
    before, contest, time = tournament.seating, tournament.contest, now()
    if contest is None:
        _store(tournament, Seating(), None)
        return
    hall = hall_of(tournament)
    after, later = seatings.reseat(contest, seatings.note_results(moved or before, decided, time), hall, time)
    _store(tournament, after, later)
    _hold_rooms(Turns(tournament, hall, time))
    known = {(seat.fixture, seat.table) for seat in before.seats}
    new = {
        seat.fixture: seat
        for seat in after.seats
        if (seat.fixture, seat.table) not in known and seat.fixture not in hall.dealt
    }
    if new:
        ready = [(one, new[one.id]) for one in contest.fixtures if one.id in new]
        fixtures_ready.send(Tournament, tournament=tournament, ready=ready)


def caught_up(tournament: Tournament) -> Tournament:
    """With the matches seated whose time has come."""
    if tournament.reseat_at is None or tournament.reseat_at > timezone.now():
        return tournament
    with lock(tournament.pk) as locked:
        reseat(locked)
        return locked


def watch_the_clock() -> None:
    """So that a round starts on time with nobody looking."""
    if _due().exists():
        runner.enqueue(_seat_those_due, "tournaments-due", priority=Priority.AWAITED)


@runner.register("seat-tournaments")
def _seat_those_due(_job: Job) -> runner.Steps:
    for tournament in list(_due().only("reseat_at")):
        with suppress(RefusedError, UnknownRulesError):
            caught_up(tournament)
        yield None


def _due() -> QuerySet[Tournament]:
    return Tournament.objects.filter(reseat_at__lte=timezone.now())


def _store(tournament: Tournament, seating: Seating, later: int | None) -> None:
    tournament.seated, tournament.seating = msgspec.json.encode(seating).decode(), seating
    tournament.reseat_at = moment(later) if later else None
    tournament.save(update_fields=["seated", "reseat_at"])


def _hold_rooms(turns: Turns) -> None:
    rooms, changed = {row[0]: row[1:] for row in queries.undealt(turns.tournament.pk)}, []
    for fixture in (one for one in turns.fixtures if one.id in rooms) if rooms else ():
        pk, room_id, was_on_hold, not_before, starts_at = rooms[fixture.id]
        changes: dict[str, object] = {}
        if turns.is_on_hold(fixture) != was_on_hold:
            # The grace period cannot have run while it was held.
            changes = {"on_hold": not was_on_hold, "starts_at": starts_at and max(starts_at, timezone.now())}
        # A time that has simply come needs no telling.
        if turns.not_before(fixture) != (not_before if seconds(not_before) > turns.time else None):
            changes["not_before"] = turns.not_before(fixture)
        if changes:
            compiled.update(FixtureRoom, changes, pk=pk)
            changed.append(room_id)
    tables.tell_time(changed)
