"""Keeps a booked room in line with its booking: who sits where, who may stay, and when its match is dealt.

It follows from stored state alone, so a change of which the room was never told is caught up with.
"""

from collections.abc import Mapping
from datetime import UTC, datetime

from django.utils import timezone

from games import services as games
from games.engine.seats import SEATS
from games.state.table import Table
from rooms.models import Member, Room
from rooms.realtime.lost_time import lost_time
from rooms.services import matches, queue
from rooms.services.access import Held
from rooms.state.room_view import Attendee, RoomView

_AT_ONCE = datetime.min.replace(tzinfo=UTC)


def is_over(snapshot: RoomView) -> bool:
    """A match whose sponsor has gone may still be played out."""
    booking = snapshot.booking
    if booking and booking.decided:
        return True
    return not snapshot.playing and (booking is None or bool(snapshot.progress))


def seat_booked_for(snapshot: RoomView, player_id: int | None) -> int | None:
    """Also for the earlier or the later browser of a place's holder."""
    places = snapshot.booking.places if player_id and snapshot.booking else ()
    holders = [(place.player_id, _latest_browser(snapshot, place.player_id)) for place in places]
    return next((seat for seat, browsers in enumerate(holders) if player_id in browsers), None)


def is_expected(snapshot: RoomView, player_id: int | None) -> bool:
    """Whether they come as a player, and so need no leave to watch."""
    dealt_in = player_id and snapshot.table and snapshot.table.seat_of(player_id) is not None
    return bool(dealt_in) or seat_booked_for(snapshot, player_id) is not None


def is_ready(one: Attendee | None) -> bool:
    return one is not None and one.present and one.ready


def deal_time(snapshot: RoomView) -> datetime | None:
    """When the cards are dealt, if nobody comes or goes meanwhile."""
    booking, ready = snapshot.booking, [one for one in map(snapshot.at, SEATS) if one and is_ready(one)]
    if booking is None or snapshot.table or is_over(snapshot):
        return None
    if booking.on_hold or booking.busy or len(ready) < len(SEATS):
        return None
    return _AT_ONCE if all(one.starts_early for one in ready) else booking.not_before or _AT_ONCE


def lags_behind_booking(snapshot: RoomView) -> bool:
    checks = (_unnoted_outage, _must_call_off, _seat_changes, _kept_waiting, _unwelcome, _may_deal)
    return any(check(snapshot) for check in checks)


def follow_booking(held: Held) -> None:
    if outage := _unnoted_outage(held.snapshot):
        held.update_room(grace_from=outage)
    if _must_call_off(held.snapshot):
        call_off(held, Room.Progress.CALLED_OFF)
        held = held.afresh()
    if waiting := _kept_waiting(held.snapshot):
        held.room.members.filter(player_id__in=waiting).update(status=Member.Status.INSIDE)
    if changes := _seat_changes(held.snapshot):
        held = _reseat(held, changes)
    if unwelcome := _unwelcome(held.snapshot):
        watchers = held.room.members.filter(player_id__in=unwelcome)
        watchers.filter(claim=None).update(status=Member.Status.OUTSIDE)
        watchers.exclude(claim=None).update(status=Member.Status.AT_DOOR)
    if _may_deal(held.snapshot):
        held.update_room(progress=Room.Progress.DEALT)
        matches.deal(held, held.snapshot.setup, [one.person for one in queue.seated(held.snapshot)])


def call_off(held: Held, why: Room.Progress) -> None:
    clear_if_abandoned(held, games.call_off(held.require_table().match_id), why)


def clear_if_abandoned(held: Held, table: Table, why: Room.Progress) -> None:
    """`held` is from before. The players keep their seats in the lobby, which says what happened."""
    if table.closed and table.winner is None:
        held.update_room(match=None, progress=why)
        held.room.members.update(seat=None, ready=False)
        for one in queue.seated(held.snapshot):
            held.update_member(one.person.id, seat=one.seat)


def _reseat(held: Held, changes: Mapping[int, int | None]) -> Held:
    # Everyone gets up first, because no two members may hold one seat even for a moment.
    for player_id in changes:
        held.update_member(player_id, seat=None)
    for player_id, seat in changes.items():
        if seat is None or held.snapshot.seat_of(player_id) is None:
            held.update_member(player_id, ready=False, ready_until=None)
        held.update_member(player_id, seat=seat, claim=None, claim_answer="")
        if seat is not None and _latest_browser(held.snapshot, player_id) != player_id:
            # An earlier browser that sits down again is nobody's past any more.
            held.room.aliases.filter(player_id=player_id).delete()
    return held.with_members_afresh()


def _latest_browser(snapshot: RoomView, player_id: int | None) -> int | None:
    return snapshot.people[player_id].id if player_id in snapshot.people else player_id


def _unnoted_outage(snapshot: RoomView) -> datetime | None:
    ended, noted = lost_time.outage_until(), snapshot.grace_from
    return ended if ended and (noted is None or noted < ended) and not is_over(snapshot) else None


def _must_call_off(snapshot: RoomView) -> bool:
    return snapshot.playing and is_over(snapshot)


def _seat_changes(snapshot: RoomView) -> dict[int, int | None]:
    """By player id. Once cards are dealt no seat follows the booking: whoever changes it may be a rival."""
    if snapshot.booking is None or snapshot.table:
        return {}
    wanted = {one.person.id: one.seat for one in queue.seated(snapshot)} if snapshot.progress else {}
    for seat, place in enumerate(snapshot.booking.places):
        later = _latest_browser(snapshot, place.player_id)
        holder = later if later in snapshot.attendees else place.player_id
        if holder and seat not in wanted.values():
            wanted.setdefault(holder, seat)
    return {key: wanted.get(key) for key, one in snapshot.attendees.items() if one.seat != wanted.get(key)}


def _kept_waiting(snapshot: RoomView) -> list[int]:
    """Those at the door who have since been given a place."""
    return [key for key, one in snapshot.attendees.items() if not one.inside and is_expected(snapshot, key)]


def _unwelcome(snapshot: RoomView) -> list[int]:
    if snapshot.booking is None or snapshot.booking.watchers:
        return []
    return [
        key
        for key, one in snapshot.attendees.items()
        if one.inside and one.seat is None and one.succeeds is None and not is_expected(snapshot, key)
    ]


def _may_deal(snapshot: RoomView) -> bool:
    return (time := deal_time(snapshot)) is not None and time <= timezone.now()
