"""Who sits where when two or three people play, and computers make up the four."""

from games.engine.seats import SEATS, pair_of, partner_of
from rooms.services import queue
from rooms.state.room_view import Attendee, RoomView


def seats_taken(snapshot: RoomView) -> list[int]:
    """The host's comes first."""
    taken = [seat for seat in SEATS if snapshot.at(seat)]
    return sorted(taken, key=lambda seat: seat != snapshot.seat_of(snapshot.host_id or 0))


def lone_seat(snapshot: RoomView) -> int | None:
    """That of the only person at the table, while nobody else waits for a seat or has been promised one."""
    taken = seats_taken(snapshot)
    expected = queue.waiting(snapshot) or any(map(snapshot.is_promised_a_seat, snapshot.attendees))
    return taken[0] if len(taken) == 1 and not expected else None


def seat_beside(seat: int, *, together: bool) -> int:
    """Where the second person sits, as the partner or as a rival of the one in `seat`."""
    return partner_of(seat) if together else (seat + 1) % len(SEATS)


def are_together(snapshot: RoomView) -> bool | None:
    """None unless exactly two people are seated."""
    taken = seats_taken(snapshot)
    return pair_of(taken[0]) == pair_of(taken[1]) if len(taken) == 2 else None


def rotation(snapshot: RoomView) -> dict[int | None, int]:
    """From seat to seat for the next match, so that each of three has the computer once in three matches.

    The three move round, and the computer stays. It is empty unless the same three have just played a match
    out in these seats: whoever sat down since chose their partner, and one who has gone home takes no turn.
    """
    table, taken = snapshot.table, sorted(seats_taken(snapshot))
    if table is None or not table.ended or len(taken) != len(SEATS) - 1:
        return {}
    played = {seat: snapshot.person(person.id).id for seat, person in table.people.items()}
    seated = queue.seated(snapshot)
    if played != {one.seat: snapshot.person(one.person.id).id for one in seated}:
        return {}
    # A partner who has been deleted since the match leaves three in it as well.
    lone = next(played[seat] for seat in taken if partner_of(seat) not in taken)
    if all([person.id for person in pair.people] != [lone] for pair in snapshot.tally):
        return {}
    if any(queue.has_gone_home(snapshot, one) for one in seated):
        return {}
    return dict(zip(taken, [*taken[1:], taken[0]], strict=True))


def next_seats(snapshot: RoomView) -> list[Attendee | None]:
    """By seat, who would play the next match."""
    moves = rotation(snapshot)
    seated = {moves.get(one.seat, one.seat): one for one in queue.seated(snapshot)}
    return [seated.get(seat) for seat in SEATS]
