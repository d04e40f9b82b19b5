"""An organiser's own choice of table for a match, and who has to make way."""

from msgspec import Struct
from msgspec.structs import replace

from rooms.tournaments.formats.hall import Hall, Timetable
from rooms.tournaments.formats.records import Contest, Fixture, Seat, Seating
from rooms.tournaments.formats.seating import pairs_of, reseat


class Displaced(Struct, frozen=True):
    fixture: Fixture
    #: With None, it goes back to waiting.
    table: int | None


class Move(Struct, frozen=True):
    #: To be reseated, in a hall that has `own_tables`.
    seating: Seating
    own_tables: dict[int, int]
    displaced: tuple[Displaced, ...]


def move(contest: Contest, seating: Seating, hall: Hall, now: int, fixture: Fixture, table: int) -> Move:
    """A match that is due takes the table now. For any other it is the table to have when its turn comes."""
    before, _later = reseat(contest, seating, hall, now)
    fixtures = {one.id: one for one in contest.fixtures if one.is_open}
    start = Timetable(contest, hall, before.began, now).start_of(fixture)
    is_due = start <= now and before.round in (0, fixture.round)
    known = {seat.fixture: seat.table for seat in (before.seats if is_due else before.ahead)}
    if hall.by_rounds and not is_due:
        known = {key: hall.fixed_table(one) for key, one in fixtures.items() if one.round == fixture.round}
    left = known.get(fixture.id, hall.fixed_table(fixture) if hall.by_rounds else None)
    holder = next((key for key in known if known[key] == table and key != fixture.id), None)
    own_tables = {fixture.id: table} | ({holder: left} if holder and left else {})
    if not is_due:
        return Move(before, own_tables, (Displaced(fixtures[holder], left),) if holder and left else ())

    def makes_way(key: int) -> bool:
        return key == holder or (
            key != fixture.id and bool({fixture.a, fixture.b} & {*pairs_of(fixtures[key])})
        )

    since = {seat.fixture: seat.since for seat in before.seats}
    seats = [seat for seat in before.seats if seat.fixture != fixture.id and not makes_way(seat.fixture)]
    seats.append(Seat(fixture.id, table, since.get(fixture.id, now)))
    if holder and left and fixture.id in known:
        seats.append(Seat(holder, left, since[holder]))
    moved = replace(before, seats=tuple(seats))
    after, _later = reseat(contest, moved, replace(hall, own_tables=hall.own_tables | own_tables), now)
    tables = {seat.fixture: seat.table for seat in after.seats}
    return Move(
        moved, own_tables, tuple(Displaced(fixtures[key], tables.get(key)) for key in known if makes_way(key))
    )
