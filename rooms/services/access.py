"""The checks that every change to a room starts with."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games import compiled
from games.state.table import Table
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Member, Room
from rooms.state import queries
from rooms.state.room_view import Attendee
from rooms.state.snapshot import Snapshot, snapshot_of, with_members


class Held(Struct, frozen=True):
    """A locked room, as it was when the lock was taken, and the player who is acting on it."""

    room: Room
    snapshot: Snapshot
    player_id: int

    @classmethod
    def of(cls, room_id: int, player_id: int) -> "Held":
        """For a room that this transaction has locked already."""
        room = queries.room.get(room_id)
        return cls(room, snapshot_of(room), player_id)

    @property
    def me(self) -> Attendee:
        return self.snapshot.attendees[self.player_id]

    def update_member(self, player_id: int, **fields: object) -> None:
        compiled.update(Member, fields, room=self.room.pk, player=player_id)

    def update_room(self, **fields: object) -> None:
        compiled.update(Room, fields, pk=self.room.pk)

    def move_claims(self, moves: Mapping[int | None, int]) -> None:
        """Call when people change seats. A claim names a seat, but it means the person in it."""
        for player_id, one in self.snapshot.attendees.items():
            if one.claim is not None and one.claim in moves:
                self.update_member(player_id, claim=moves[one.claim])

    def afresh(self) -> "Held":
        """With the changes made so far."""
        return Held.of(self.room.pk, self.player_id)

    def with_members_afresh(self) -> "Held":
        """As `afresh`, if only members have changed: the room's row and its sponsor are not read again."""
        return replace(self, snapshot=with_members(self.snapshot, self.room))

    def with_me(self, **fields: object) -> "Held":
        """Stores fields that the acting member shares with `Attendee`, and from which no other follows."""
        self.update_member(self.player_id, **fields)
        attendees = self.snapshot.attendees | {self.player_id: replace(self.me, **fields)}
        return replace(self, snapshot=replace(self.snapshot, attendees=attendees))

    def other(self, player_id: int) -> Attendee:
        if player_id == self.player_id or player_id not in self.snapshot.attendees:
            raise RefusedError(refusals.GONE)
        return self.snapshot.attendees[player_id]

    def require_host(self) -> None:
        if self.snapshot.host_id != self.player_id:
            raise RefusedError(refusals.HOST_ONLY)

    def require_seat(self) -> int:
        if self.me.seat is None:
            raise RefusedError(refusals.SEATED_ONLY)
        return self.me.seat

    def require_watchers(self) -> None:
        if not self.snapshot.setup.policy.watchers:
            raise RefusedError(refusals.NO_WATCHERS)

    def require_lobby(self) -> None:
        if self.snapshot.table:
            raise RefusedError(refusals.ALREADY_STARTED)

    def require_table(self) -> Table:
        if self.snapshot.table is None:
            raise RefusedError(refusals.NOT_PLAYING)
        return self.snapshot.table


@contextmanager
def hold(
    room_id: int, player_id: int, *, from_outside: bool = False, even_booked: bool = False
) -> Iterator[Held]:
    """A booked room refuses whatever a member does inside it, unless that is allowed `even_booked`."""
    with transaction.atomic():
        room = queries.locked_room.get(room_id)
        if not room.is_open:
            raise RefusedError(refusals.CLOSED)
        snapshot = snapshot_of(room)
        if not from_outside and not (
            player_id in snapshot.attendees and snapshot.attendees[player_id].inside
        ):
            raise RefusedError(refusals.NOT_INSIDE)
        if snapshot.booked and not (from_outside or even_booked):
            raise RefusedError(refusals.BOOKED)
        held = Held(room, snapshot, player_id)
        held.update_room(active_at=timezone.now())
        yield held
