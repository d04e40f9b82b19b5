"""What a room is called. Its code is for typing, and tells a reader nothing."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from games.engine.seats import SEATS
from games.table.cast import both, name_of
from rooms.state.room_view import RoomView

NAMES_SHOWN = 3


def others_in(room: RoomView, player_id: int) -> str:
    company = [one for one in room.attendees.values() if one.inside and one.moved_to is None]
    return ", ".join([name_of(one.person) for one in company if one.person.id != player_id][:NAMES_SHOWN])


def title_of(room: RoomView, player_id: int) -> str:
    """Its club or tournament, or else its other people."""
    return room.sponsor.name if room.sponsor else others_in(room, player_id) or gettext("Your table")


def waiting_line(names: Sequence[str], *, with_reader: bool = False) -> str:
    """Of one to three people at a table: "Koldo is waiting, 3 more needed"."""
    missing = len(SEATS) - len(names) - with_reader
    listed = both(", ".join(names[:-1]), names[-1]) if len(names) > 1 else names[0]
    who = ngettext("%(names)s is waiting", "%(names)s are waiting", len(names)) % {"names": listed}
    needed = ngettext("%(count)s more needed", "%(count)s more needed", missing) % {"count": missing}
    return f"{who}, {needed}"
