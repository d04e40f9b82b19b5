"""Whether a room's next match counts for its sponsor."""

from enum import StrEnum

from msgspec.structs import replace

from games.engine.seats import SEATS
from games.state.purpose import Purpose
from games.state.table import Setup
from rooms.services import queue
from rooms.state.room_view import RoomView


class Prospect(StrEnum):
    COUNTS = "counts"
    COMPUTERS = "computers"
    GUESTS = "guests"
    #: Or someone could be made to lose a match that they never sat down to.
    SOMEONE_AWAY = "someone_away"


def prospect(snapshot: RoomView, acting_id: int | None = None) -> Prospect:
    """Whoever is acting is here, even if their socket has yet to say so."""
    seated = [one for seat in SEATS if (one := snapshot.at(seat))]
    members = snapshot.sponsor.members if snapshot.sponsor else {}
    if len(seated) < len(SEATS):
        return Prospect.COMPUTERS
    if len({members.get(one.person.id) for one in seated} - {None}) < len(SEATS):
        return Prospect.GUESTS
    here = all(one.person.id == acting_id or queue.is_here(snapshot, one) for one in seated)
    return Prospect.COUNTS if here else Prospect.SOMEONE_AWAY


def with_purpose(setup: Setup, snapshot: RoomView, acting_id: int) -> Setup:
    if snapshot.booked:
        return setup
    counts = prospect(snapshot, acting_id) is Prospect.COUNTS
    return replace(setup, purpose=Purpose.RATED if counts else Purpose.CASUAL)
