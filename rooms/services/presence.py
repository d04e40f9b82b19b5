"""Who is connected. Each socket holds a lease, which its process renews."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games import services as games
from games.state.clocks import SKEW
from rooms.models import Connection, Member, Room
from rooms.services.access import hold
from rooms.services.matches import STEPPED_OUT_WAIT
from rooms.services.queue import PLACE_KEPT
from rooms.state import queries

LEASE = timedelta(seconds=35)
#: A table that was empty for no longer than this, as during a reload, never went to sleep.
DOZE = timedelta(seconds=5)
#: Whoever is away from a booked room for longer has to say again that they are ready.
READY_KEPT = timedelta(minutes=1)
_READY_KEPT_AFTER_LOST_TIME = timedelta(hours=12)


def arrive_together(
    room_id: int, player_ids: Sequence[int | None], *, after_lost_time: bool = False
) -> list[int | None]:
    """The id of each one's new connection, or None for whoever is not a member.

    With `after_lost_time` it was the server that kept them away, so the table's waits start again,
    and whoever was ready for a booked match still is.
    """
    members = {
        player_id: member_id
        for player_id, member_id, status in queries.memberships(room_id)
        if player_id in player_ids and status in Member.ATTENDING
    }
    if not members:
        return [None] * len(player_ids)
    with hold(room_id, 0, from_outside=True) as held:
        snapshot, now = held.snapshot, timezone.now()
        members = {player_id: pk for player_id, pk in members.items() if player_id in snapshot.attendees}
        if returning := [members[one] for one in members if snapshot.attendees[one].has_connected]:
            Connection.objects.filter(member__in=returning, expires_at__lte=now).delete()
        connections = [
            Connection(member_id=members[player_id], expires_at=now + LEASE) if player_id in members else None
            for player_id in player_ids
        ]
        Connection.objects.bulk_create(filter(None, connections))
        if held.room.sponsored and not snapshot.booked:
            Member.objects.filter(player__in=list(members), sent_to=held.room).update(sent_to=None)
        for player_id in members:
            one = snapshot.attendees[player_id]
            if one.waiting_since and snapshot.attendance[player_id] + PLACE_KEPT < now:
                held.update_member(player_id, waiting_since=now)
            if one.expected_until:
                held.update_member(player_id, expected_until=None)
            if one.wants_rematch and snapshot.attendance[player_id] + STEPPED_OUT_WAIT < now:
                # Opening the room another day must not deal a match.
                held.update_member(player_id, wants_rematch=False)
            kept = _READY_KEPT_AFTER_LOST_TIME if after_lost_time else READY_KEPT
            if one.ready and snapshot.attendance[player_id] + kept < now:
                held.update_member(player_id, ready=False, ready_until=snapshot.attendance[player_id])
        table = snapshot.table
        if (
            table
            and not table.closed
            and (seated := [one for one in members if table.seat_of(one) is not None])
        ):
            last_seen = max(
                snapshot.attendance.get(person.id, table.woke_at) for person in table.people.values()
            )
            games.come_back_together(table, seated, waking=after_lost_time or last_seen + DOZE < now)
        return [connection.pk if connection else None for connection in connections]


def renew(leases: Mapping[int, Collection[int]]) -> None:
    """`leases` has the ids of connections, by room."""
    now, connection_ids = timezone.now(), [one for ids in leases.values() for one in ids]
    Room.objects.filter(pk__in=list(leases), active_at__lt=now - timedelta(hours=1)).update(active_at=now)
    Connection.objects.filter(pk__in=connection_ids).update(expires_at=now + LEASE)


def is_ahead(attendance: Mapping[int, datetime]) -> bool:
    """Whether someone's presence runs for longer than any lease, as after the clock has been set back."""
    return bool(attendance) and max(attendance.values()) > timezone.now() + LEASE + SKEW


def set_back(room_ids: Collection[int]) -> None:
    """Or those who have gone would seem to be there, and be waited for, until the clock had caught up."""
    now, members = timezone.now(), Member.objects.filter(room__in=room_ids)
    Connection.objects.filter(member__in=members, expires_at__gt=now + LEASE).update(expires_at=now + LEASE)
    members.filter(joined_at__gt=now).update(joined_at=now)
    members.filter(expected_until__gt=now + STEPPED_OUT_WAIT).update(expected_until=now + STEPPED_OUT_WAIT)
    members.filter(ready_until__gt=now).update(ready_until=now)
    Room.objects.filter(pk__in=room_ids, grace_from__gt=now).update(grace_from=now)
    Room.objects.filter(pk__in=room_ids).update(active_at=now)


def depart(connection_id: int) -> None:
    """The row stays until the member's next arrival, to say when they were last here."""
    Connection.objects.filter(pk=connection_id).update(expires_at=timezone.now())
