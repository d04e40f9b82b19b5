"""What a room knows of whatever it was opened for: a club or a tournament.

Each of those apps registers the one function that reads its rooms' sponsors. Signals are only for changes.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal

from django.dispatch import Signal
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.text import isolated
from games.state.purpose import Purpose
from rooms.models import Room

#: Sent with `room`, `sponsor` and the new `table`, inside the transaction that deals a match.
dealt = Signal()
#: Sent with `room` and `second`, the room that took four of its people.
split = Signal()
#: Sent with `room` and the `pair` (0 or 1) that claims, inside the transaction, once the claim is checked.
#: The pair wins, unless the sponsor answers `REFERRED`: then its organiser is to judge, and the table stays.
walkover_claimed = Signal()
REFERRED = "referred"
#: Sent likewise when a `pair` is ready for a match that has no time, and wants the organiser to know.
waiting_told = Signal()
#: Sent with `room`, `player_id`, `request_id` and `approve`, outside the room's lock, when someone in the
#: room answers a `NameRequest`.
name_answered = Signal()


class BookedSeat(Struct, frozen=True):
    #: The name under which they entered, which this table shows in place of the profile's.
    name: str
    #: None while nobody has opened their link.
    player_id: int | None

    @property
    def shown(self) -> str:
        """Safe to put in any sentence. A deleted player's place has no name."""
        return isolated(self.name) or _("A former player")


class Booking(Struct, frozen=True, kw_only=True):
    """Who is to play a booked room's one match, and when. After a change, call `bookings.rebook`."""

    #: Four, by seat. Seats 0 and 2 are the first pair.
    places: tuple[BookedSeat, ...]
    watchers: bool
    starts_at: datetime | None
    grace: timedelta
    #: The sponsor has its result, however it came, so nothing more is dealt or claimed here.
    decided: bool = False
    #: The pair that won without playing it out.
    walkover_for: int | None = None
    #: The pairs that are playing another of the sponsor's matches: not absent, and not to be dealt in.
    busy: frozenset[int] = frozenset()
    #: Its turn has not come. The four may gather, but nothing is dealt or claimed.
    on_hold: bool = False
    #: The four may gather, and are dealt at this time, or sooner if they all ask.
    not_before: datetime | None = None
    #: Whether a claimed walkover would win at once, as against going to the organiser.
    claims_decide: bool = True
    #: The pairs whose claim is with the organiser.
    referred: frozenset[int] = frozenset()
    #: The pairs that have told the organiser that they are waiting.
    told_waiting: frozenset[int] = frozenset()


class SponsorName(Struct, frozen=True):
    #: As in `Sponsor.members`.
    number: int
    name: str


class NameRequest(Struct, frozen=True):
    """Someone in the room is asking the sponsor for one of its names."""

    id: int
    player_id: int
    name: str
    #: Both ends are shown it, to tell a friend's request from a stranger's.
    number: int
    refused: bool
    #: The player ids of those who may answer.
    approvers: frozenset[int]


class Sponsor(Struct, frozen=True):
    name: str
    #: Its page. That may be an invitation too, so only its members are shown it, or all in a booked room.
    address: str
    #: By player id, the sponsor's own number for each of its members. Two browsers may share one.
    members: dict[int, int]
    barred: frozenset[int] = frozenset()
    #: Whether the match on the table counts, or did.
    counting: bool = False
    booking: Booking | None = None
    #: Those of all its members, with a browser or not.
    names: tuple[SponsorName, ...] = ()
    #: Where a guest of this room joins it or asks for a name. Empty unless the room's link invites to it.
    way_in: str = ""
    requests: tuple[NameRequest, ...] = ()
    #: Those of `members` who are so only here, by the table's word. They are not shown `address`.
    unconfirmed: frozenset[int] = frozenset()
    #: Where its members seat the next round, if this table is one of an evening's.
    next_round: str = ""

    def knows(self, player_id: int | None) -> bool:
        """Whether the sponsor itself has this browser as a member."""
        return player_id in self.members and player_id not in self.unconfirmed


#: By kind of sponsor, what reads it for a room. It gives None once the sponsor has gone, and writes nothing.
readers: dict[Literal["club", "tournament"], Callable[[Room], Sponsor | None]] = {}


def sponsor_of(room: Room) -> Sponsor | None:
    if not room.sponsored:
        return None
    return readers["tournament" if room.setup.get("purpose") == Purpose.FIXTURE else "club"](room)
