"""Rooms that a sponsor opens for one match, with the terms fixed and the four seats reserved."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from msgspec.structs import replace

from accounts.models import Player
from games.engine.record import UnknownRulesError
from games.state.purpose import Purpose
from games.state.table import Setup
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import due_actions, membership, places
from rooms.services.access import Held, hold


def open_booked_room(setup: Setup) -> Room:
    """Without a turn clock, since that has a computer make the call."""
    fixed = replace(setup, purpose=Purpose.FIXTURE, lesson=False, turn_clock=0)
    return membership.create_room(fixed, sponsored=True)


def enter(room_id: int, player: Player) -> None:
    """Seats the holder of a place, and lets anyone else watch if the booking allows."""
    membership.join(room_id, player, watch=True)
    _announce(room_id)


def rebook(room_id: int) -> None:
    """Call after a change to the booking, outside the sponsor's lock."""
    # A room that has closed, or that this version cannot read, has nothing to follow.
    with suppress(RefusedError, UnknownRulesError), hold(room_id, 0, from_outside=True) as held:
        if (booking := held.snapshot.booking) and not held.snapshot.progress:
            # A browser that is given its place again must not still hand it on to a later one.
            holders = [place.player_id for place in booking.places if place.player_id]
            held.room.aliases.exclude(player_id__in=holders).delete()
        due_actions.settle(held.afresh())
    _announce(room_id)


def set_ready(room_id: int, player_id: int, ready: bool) -> None:
    with hold(room_id, player_id, even_booked=True) as held:
        require_place(held)
        held.require_lobby()
        held.update_member(player_id, ready=ready)
        due_actions.settle(held.afresh())


def require_place(held: Held) -> int:
    """The player's seat, in a booked match that is still to be decided."""
    if not held.snapshot.booked:
        raise RefusedError(refusals.NOT_BOOKED)
    if held.snapshot.booking is None or places.is_over(held.snapshot):
        raise RefusedError(refusals.BOOKING_OVER)
    return held.require_seat()


def _announce(room_id: int) -> None:
    transaction.on_commit(partial(announce_change, room_id))
