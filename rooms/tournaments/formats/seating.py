"""Gives matches their tables: each when both pairs and a table are free, the longest waiting first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice

from msgspec.structs import replace

from rooms.tournaments.formats.hall import SESSION, Hall, Timetable
from rooms.tournaments.formats.records import ONLINE, Contest, Ending, Fixture, Seat, Seating

LATEST, LENGTHS = 12, 60
#: So many seconds after a round was called, its pairs are taken to be playing.
SETTLED = 5 * 60


def pairs_of(fixture: Fixture) -> tuple[int, int]:
    assert fixture.b is not None
    return fixture.a, fixture.b


def note_results(seating: Seating, changed: Iterable[Fixture], now: int) -> Seating:
    """Call it before `reseat`, with the fixtures whose result has come, changed or gone."""
    since = {seat.fixture: seat.since for seat in seating.seats}
    free_since, latest, lengths = dict(seating.free_since), list(seating.latest), list(seating.lengths)
    for fixture in changed:
        is_correction = fixture.id in latest
        if not fixture.is_entered and is_correction:
            latest.remove(fixture.id)
        elif fixture.is_entered and not is_correction:
            latest.insert(0, fixture.id)
        # After a walkover a pair has still not played, so it keeps its place in the line.
        if fixture.result and fixture.result.ending is Ending.PLAYED and fixture.id in since:
            free_since |= dict.fromkeys(pairs_of(fixture), now)
            if not fixture.final:
                lengths.append(now - since[fixture.id])
    return replace(
        seating, free_since=free_since, latest=tuple(latest[:LATEST]), lengths=tuple(lengths[-LENGTHS:])
    )


def reseat(contest: Contest, seating: Seating, hall: Hall, now: int) -> tuple[Seating, int | None]:
    """Also gives the time at which to ask again, if nothing happens before. Asking twice changes nothing."""
    seating = replace(seating, began=seating.began or now)
    floor = _Floor(contest, seating, hall, now)
    later = min((time for time in floor.starts.values() if time > now), default=None)
    ahead = _Floor(contest, seating, hall, later).seats if later and not floor.seats else []
    seats = tuple(sorted(floor.seats, key=lambda seat: (seat.table == ONLINE, seat.table, seat.fixture)))
    return replace(seating, seats=seats, ahead=tuple(ahead), queue=floor.queue(), round=floor.round), later


class _Floor:
    """The seats at one moment: those that can stay as they were, and then as many more as will fit."""

    def __init__(self, contest: Contest, seating: Seating, hall: Hall, now: int) -> None:
        self._seating, self._hall, self._now = seating, hall, now
        self._timetable = Timetable(contest, hall, seating.began, now)
        self._open = {one.id: one for one in contest.fixtures if one.is_open}
        self.starts = {key: self._timetable.start_of(one) for key, one in self._open.items()}
        self.round = self._round_in_play(contest) if hall.by_rounds else 0
        self.seats: list[Seat] = []
        #: By pair, since when it has been playing.
        self._playing: dict[int, int] = {}
        self._keep_seats()
        self._line = self._in_line()
        self._fill_fixed_tables() if hall.by_rounds else self._fill_free_tables()

    def queue(self) -> tuple[int, ...]:
        """Those that lack only a table, and then the likeliest next match of each other pair that is free."""
        ready = [one for one in self._line if one.a not in self._playing]
        placed = {*self._playing, *(pair for one in ready for pair in pairs_of(one))}
        best: dict[int, tuple[int, int, int, int, int]] = {}
        for fixture in self._open.values():
            for pair, rival in (pairs_of(fixture), pairs_of(fixture)[::-1]):
                if pair not in placed:
                    start = max(self.starts[fixture.id], self._now)
                    turn = fixture.round if self._hall.by_rounds or start > self._now else 0
                    key = (start, turn, self._playing.get(rival, self._now + 1), fixture.round, fixture.id)
                    best[pair] = min(best.get(pair, key), key)
        others = sorted(best, key=lambda pair: (best[pair][:2], self._waiting_since(pair), best[pair]))
        return tuple(dict.fromkeys([*(one.id for one in ready), *(best[pair][-1] for pair in others)]))

    def _round_in_play(self, contest: Contest) -> int:
        """A match that is left over, put off to another session or overtaken holds up no later round."""
        horizon, reached = self._now + SESSION, self._round_reached(contest)
        keys = (
            (self.starts[key] > horizon, self._timetable.is_left_over(one), one.round < reached, one.round)
            for key, one in self._open.items()
        )
        return min(keys, default=(0,))[-1]

    def _round_reached(self, contest: Contest) -> int:
        """The latest that is mostly played, or has been called and is under way."""
        played = Counter(one.round for one in contest.fixtures if one.is_entered)
        mostly_played = played - Counter(one.round for one in self._open.values())
        called = self._seating.round
        since = [self._now, *(seat.since for seat in self._seating.seats if seat.table != ONLINE)]
        is_under_way = called in played or min(since) <= self._now - SETTLED
        return max([called if is_under_way else 0, *mostly_played])

    def _is_due(self, fixture: Fixture) -> bool:
        return self.starts[fixture.id] <= self._now and self.round in (0, fixture.round)

    def _is_free(self, fixture: Fixture) -> bool:
        return fixture.a not in self._playing and fixture.b not in self._playing

    def _waiting_since(self, pair: int) -> int:
        return self._seating.free_since.get(pair, 0)

    def _sit(self, fixture: Fixture, table: int, since: int) -> None:
        self.seats.append(Seat(fixture.id, table, since))
        self._playing |= dict.fromkeys(pairs_of(fixture), since)

    def _keep_seats(self) -> None:
        """Four who have been dealt cards online are at no other table, whichever they were sent to."""
        hall, since = self._hall, {seat.fixture: seat.since for seat in self._seating.seats}
        for key in sorted(hall.dealt & self._open.keys()):
            self._sit(self._open[key], ONLINE, since.get(key, self._now))
        for seat in self._seating.seats:
            fixture = self._open.get(seat.fixture)
            if (
                fixture
                and self._is_due(fixture)
                and self._is_free(fixture)
                and seat.since >= self._timetable.session_start
                and (hall.online or hall.has_table(seat.table))
            ):
                self._sit(fixture, ONLINE if hall.online else seat.table, seat.since)

    def _in_line(self) -> list[Fixture]:
        """The matches that could start if there were tables for all, in order."""

        def turn(fixture: Fixture) -> tuple[bool, list[int], int, int]:
            waits = [] if self._hall.by_rounds else sorted(map(self._waiting_since, pairs_of(fixture)))
            return self._timetable.is_left_over(fixture), waits, fixture.round, fixture.position

        line, taken = [], set[int]()
        for one in sorted((one for one in self._open.values() if self._is_free(one)), key=turn):
            if one.a not in taken and one.b not in taken and self._is_due(one):
                line.append(one)
                taken.update(pairs_of(one))
        return line

    def _fill_fixed_tables(self) -> None:
        taken = {seat.table for seat in self.seats}
        for fixture in self._line:
            if (table := self._hall.fixed_table(fixture)) == ONLINE or table not in taken:
                self._sit(fixture, table, self._now)
                taken.add(table)

    def _fill_free_tables(self) -> None:
        hall, taken = self._hall, {seat.table for seat in self.seats} - {ONLINE}
        starting = list(islice(self._line, hall.limit and hall.limit - len(taken)))
        for fixture in starting:
            wanted = hall.own_tables.get(fixture.id, ONLINE)
            if hall.online or (hall.has_table(wanted) and wanted not in taken):
                self._sit(fixture, ONLINE if hall.online else wanted, self._now)
                taken.add(wanted)
        free: Iterator[int] = (number for number in count(1) if number not in taken)
        for fixture in filter(self._is_free, starting):
            self._sit(fixture, next(free), self._now)
