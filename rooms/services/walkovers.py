"""Winning a booked match because a rival is missing. Nothing falls due: a claim is judged when it is made."""

from datetime import datetime

from django.utils import timezone

from games import store
from games.engine.seats import SEATS, pair_of
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.services import bookings, due_actions, places
from rooms.services.access import hold
from rooms.services.matches import RELOAD_WAIT
from rooms.state import sponsors
from rooms.state.room_view import RoomView
from rooms.state.sponsors import Booking
from stats import careers


def missing_seats(snapshot: RoomView) -> list[int]:
    """In the lobby, that includes whoever is there and not ready."""
    if snapshot.playing:
        return [seat for seat in SEATS if not ((one := snapshot.at(seat)) and one.present)]
    return [seat for seat in SEATS if not places.is_ready(snapshot.at(seat))]


def claimable_from(snapshot: RoomView, pair: int) -> datetime | None:
    """When the pair may claim, if nobody comes or goes meanwhile."""
    booking, missing = snapshot.booking, missing_seats(snapshot)
    if booking is None or places.is_over(snapshot) or pair in map(pair_of, missing):
        return None
    if rivals_are_busy(snapshot, pair) or booking.on_hold:
        return None
    return min(filter(None, (_grace_ends(snapshot, booking, seat) for seat in missing)), default=None)


def rivals_are_busy(snapshot: RoomView, pair: int) -> bool:
    return snapshot.booking is not None and 1 - pair in snapshot.booking.busy


def waits_with_no_time(snapshot: RoomView, pair: int) -> bool:
    """The pair is ready and its rivals are not, but no grace period runs, so it could wait for ever."""
    if snapshot.booking is None or snapshot.booking.starts_at or snapshot.playing or places.is_over(snapshot):
        return False
    return set(map(pair_of, missing_seats(snapshot))) == {1 - pair} and not rivals_are_busy(snapshot, pair)


def tell_waiting(room_id: int, player_id: int) -> None:
    """It does nothing if the wait has ended meanwhile, which the room then shows."""
    with hold(room_id, player_id, even_booked=True) as held:
        pair = pair_of(bookings.require_place(held))
        if waits_with_no_time(held.snapshot, pair):
            sponsors.waiting_told.send(Room, room=held.room, pair=pair)


def claim(room_id: int, player_id: int) -> None:
    # The room may not have heard of an outage, or of a change to its booking. A refusal must not undo that.
    due_actions.catch_up(room_id)
    with hold(room_id, player_id, even_booked=True) as held:
        if held.room.match_id:
            # Calls do not hold the room, and one may be ending the match.
            careers.lock_for(store.load(held.room.match_id, lock=True))
            held = held.afresh()
        pair = pair_of(bookings.require_place(held))
        _require_grace_over(held.snapshot, pair)
        answers = sponsors.walkover_claimed.send(Room, room=held.room, pair=pair)
        if any(answer == sponsors.REFERRED for _receiver, answer in answers):
            return
        held.update_room(progress=Room.Progress.WALKOVER)
        if held.snapshot.table:
            places.call_off(held, Room.Progress.WALKOVER)
        due_actions.settle(held.afresh())


def _require_grace_over(snapshot: RoomView, pair: int) -> None:
    missing, time = missing_seats(snapshot), claimable_from(snapshot, pair)
    if pair in map(pair_of, missing):
        raise RefusedError(refusals.PAIR_INCOMPLETE)
    if not missing:
        raise RefusedError(refusals.NOBODY_MISSING)
    if rivals_are_busy(snapshot, pair):
        raise RefusedError(refusals.RIVALS_BUSY)
    if snapshot.booking and snapshot.booking.on_hold:
        raise RefusedError(refusals.GRACE_RUNNING)
    if time is None:
        raise RefusedError(refusals.NO_TIME_SET)
    if time > timezone.now():
        raise RefusedError(refusals.GRACE_RUNNING)


def _grace_ends(snapshot: RoomView, booking: Booking, seat: int) -> datetime | None:
    """Someone who was ready, or playing, has all of it again from when they dropped out."""
    if not snapshot.playing and booking.starts_at is None:
        return None
    one = snapshot.at(seat)
    if one and (snapshot.playing or one.ready):
        dropped_out: datetime | None = snapshot.attendance[one.person.id]
    else:
        dropped_out = one.ready_until if one else None
    ends = [since + max(booking.grace, RELOAD_WAIT) for since in (dropped_out, snapshot.grace_from) if since]
    if booking.starts_at and not snapshot.playing:
        ends.append(booking.starts_at + booking.grace)
    return max(ends, default=None)
