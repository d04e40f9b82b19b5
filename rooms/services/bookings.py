"""Rooms that a sponsor opens for one match, with the terms fixed and the four seats reserved."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

import msgspec
from django.db import transaction
from django.utils import timezone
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
    return membership.create_room(_fixed(setup), sponsored=True)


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


def retime(room_ids: Collection[int]) -> None:
    """As `rebook`, after a change to nothing but when they may be dealt.

    Each room's timer does the dealing, in its turn, so a round's start keeps no other table waiting.
    """
    # For the processes that no hint reaches.
    Room.objects.filter(pk__in=room_ids, closed=False).update(active_at=timezone.now())
    for room_id in room_ids:
        _announce(room_id)


def change_terms(room_id: int, setup: Setup) -> None:
    """A match that has been dealt keeps its own. Call outside the sponsor's lock."""
    with suppress(RefusedError, UnknownRulesError), hold(room_id, 0, from_outside=True) as held:
        if not held.snapshot.progress:
            held.update_room(setup=msgspec.to_builtins(_fixed(setup)))
    _announce(room_id)


def set_ready(room_id: int, player_id: int, ready: bool, *, early: bool = False) -> None:
    """With `early`, they would not wait for the match's time."""
    with hold(room_id, player_id, even_booked=True) as held:
        require_place(held)
        held.require_lobby()
        due_actions.settle(held.with_me(ready=ready, starts_early=ready and early))


def require_place(held: Held) -> int:
    """The player's seat, in a booked match that is still to be decided."""
    if not held.snapshot.booked:
        raise RefusedError(refusals.NOT_BOOKED)
    if held.snapshot.booking is None or places.is_over(held.snapshot):
        raise RefusedError(refusals.BOOKING_OVER)
    return held.require_seat()


def _fixed(setup: Setup) -> Setup:
    """Without a turn clock, since that has a computer make the call."""
    return replace(setup, purpose=Purpose.FIXTURE, lesson=False, turn_clock=0)


def _announce(room_id: int) -> None:
    transaction.on_commit(partial(announce_change, room_id))
