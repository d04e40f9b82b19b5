"""Seats, names and rules, before a match."""

from collections.abc import Mapping

import msgspec

from accounts.models import Player
from rooms import refusals
from rooms.common.names import checked_name
from rooms.common.refusals import RefusedError
from rooms.services import due_actions, seats, short_handed
from rooms.services.access import hold
from rooms.terms.forms import SetupForm
from rooms.terms.setup import remember_setup


def sit(room_id: int, player_id: int, seat: int | None) -> None:
    """Move to an empty seat, or with None stand up to watch."""
    with hold(room_id, player_id) as held:
        held.require_lobby()
        if seat is not None and held.snapshot.at(seat) not in (None, held.me):
            raise RefusedError(refusals.SEAT_TAKEN)
        if seat is None:
            held.require_watchers()
            held.update_member(player_id, seat=None)
            due_actions.settle(held.afresh())
        else:
            seats.give_seat(held, held.me.person, seat)
            held.move_claims({held.me.seat: seat})


def swap(room_id: int, player_id: int, other_id: int) -> None:
    with hold(room_id, player_id) as held:
        held.require_lobby()
        mine, theirs = held.require_seat(), held.other(other_id).seat
        if theirs is None:
            raise RefusedError(refusals.GONE)
        # In three steps, because no two members may hold one seat even for a moment.
        held.update_member(player_id, seat=None)
        held.update_member(other_id, seat=mine)
        held.update_member(player_id, seat=theirs)
        held.move_claims({mine: theirs, theirs: mine})


def choose_sides(room_id: int, player_id: int, *, together: bool) -> None:
    """Two people play as partners, or each with a computer. Either may say, and the host keeps their seat."""
    with hold(room_id, player_id) as held:
        held.require_lobby()
        held.require_seat()
        if (now_together := short_handed.are_together(held.snapshot)) is None:
            raise RefusedError(refusals.NOT_TWO)
        if now_together != together:
            staying, moving = short_handed.seats_taken(held.snapshot)
            seat = short_handed.seat_beside(staying, together=together)
            held.room.members.filter(seat=moving).update(seat=seat)
            held.move_claims({moving: seat})


def rename(player_id: int, name: str) -> None:
    Player.objects.filter(pk=player_id).update(name=checked_name(name))


def configure(room_id: int, player_id: int, choices: Mapping[str, str]) -> None:
    form = SetupForm(choices)
    if not form.is_valid():
        raise RefusedError(refusals.BAD_SETUP, cause=form.causes)
    with hold(room_id, player_id) as held:
        held.require_host()
        held.require_lobby()
        setup = form.applied_to(held.snapshot.setup)
        held.update_room(setup=msgspec.to_builtins(setup))
    remember_setup(player_id, setup)


def lock(room_id: int, player_id: int, locked: bool) -> None:
    with hold(room_id, player_id) as held:
        held.require_host()
        held.update_room(locked=locked)
