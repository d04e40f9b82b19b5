"""Those who wait for a seat, in the order in which they began to."""

from datetime import timedelta
from itertools import takewhile

from django.conf import settings
from django.utils import timezone

from games import services as games
from games.engine.seats import SEATS
from games.state.table import Exit, Person, Table
from rooms.services.access import Held
from rooms.state.room_view import Attendee, RoomView

#: People lock their phones while they wait.
PLACE_KEPT = timedelta(minutes=15)
#: Someone who has just joined is here, although their page has yet to connect.
_LOADING = timedelta(seconds=20)
#: The second to arrive sits opposite the host, as a partner.
FILLING_ORDER = (0, 2, 1, 3)


def waiting(snapshot: RoomView) -> list[Attendee]:
    now = timezone.now()
    queued = [
        (one.waiting_since, player_id)
        for player_id, one in snapshot.attendees.items()
        if one.waiting_since
        and one.inside
        and one.seat is None
        and one.moved_to is None
        and one.inherits is None
        and not one.sent_to
        and not snapshot.is_promised_a_seat(player_id)
        and snapshot.attendance[player_id] + PLACE_KEPT > now
    ]
    return [snapshot.attendees[player_id] for _since, player_id in sorted(queued)]


def is_here(snapshot: RoomView, one: Attendee) -> bool:
    if one.has_connected:
        return one.present
    return snapshot.attendance[one.person.id] + _LOADING > timezone.now()


def is_at_hand(snapshot: RoomView, one: Attendee) -> bool:
    """Here, or reading the review in another tab."""
    return is_here(snapshot, one) or bool(one.expected_until and one.expected_until > timezone.now())


def has_gone_home(snapshot: RoomView, one: Attendee) -> bool:
    """Away for longer than a table would wait for them."""
    waited_for = snapshot.attendance[one.person.id] + settings.MUS_STAND_IN_WAIT > timezone.now()
    return not (waited_for or is_at_hand(snapshot, one))


def next_to_sit(snapshot: RoomView) -> list[Attendee]:
    """Whoever is away keeps their place in the queue, but is given no seat until they are back."""
    return [one for one in waiting(snapshot) if is_at_hand(snapshot, one)]


def seated(snapshot: RoomView) -> list[Attendee]:
    return [one for seat in SEATS if (one := snapshot.at(seat))]


def ahead_of(snapshot: RoomView, player_id: int) -> list[Attendee]:
    """Those who could take a seat this moment, and have more right to it."""
    earlier = takewhile(lambda one: one.person.id != player_id, waiting(snapshot))
    return [one for one in earlier if one.present and not one.asking]


def due_to_sit(snapshot: RoomView) -> list[tuple[int, Attendee]]:
    """Between matches, no seat stays empty while somebody here waits for one, unless they claim another."""
    if snapshot.playing:
        return []
    free = [seat for seat in FILLING_ORDER if snapshot.at(seat) is None]
    return list(zip(free, (one for one in next_to_sit(snapshot) if not one.asking), strict=False))


def fill_seats(held: Held) -> Held:
    table, due = held.snapshot.table, due_to_sit(held.snapshot)
    for seat, one in due:
        held.update_member(one.person.id, seat=None if table else seat, **just_seated())
        if table:
            promise_seat(table, seat, one.person)
    return held.afresh() if due else held


def promise_seat(table: Table, seat: int, person: Person) -> None:
    """For the next deal, or the next match."""
    if table.ended and (heir := table.chairs[seat].heir):
        games.depart(table.match_id, heir.id, Exit.LEFT)
    games.ask_for_computer_seat(table.match_id, seat, person)


def just_seated() -> dict[str, object]:
    return {"waiting_since": None, "claimed": None, "sitting_since": timezone.now()}
