"""Opening, entering, leaving and closing rooms."""

from datetime import timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games import services as games
from games.engine.seats import SEATS
from games.state.table import Exit, Setup
from games.store import person_of
from rooms import limits, refusals
from rooms.models import Member, Room
from rooms.refusals import RoomRefusedError
from rooms.services import matches
from rooms.services.access import Held, hold
from rooms.snapshot import Snapshot

#: The second to arrive sits opposite the host, as a partner.
_FILLING_ORDER = (0, 2, 1, 3)
_LONG_GONE = timedelta(hours=1)


@transaction.atomic
def open_room(host: Player, setup: Setup, *, solo: bool = False) -> Room:
    while True:
        try:
            with transaction.atomic():
                room = Room.objects.create(host=host, solo=solo, setup=msgspec.to_builtins(setup))
        except IntegrityError:
            continue  # The random code was in use.
        Member.objects.create(room=room, player=host, seat=SEATS[0])
        return room


@transaction.atomic
def play_computer(player: Player, setup: Setup) -> Room:
    """Start a match at the player's own table, in place of any that is unfinished there."""
    Player.objects.select_for_update().get(pk=player.pk)
    room = own_table(player, lesson=setup.lesson) or open_room(player, setup, solo=True)
    with hold(room.pk, player.pk) as held:
        table = held.snapshot.table
        untouched = (
            table and table.hand_number == 1 and all(author.player is None for author in table.authors)
        )
        # A double tap on the button must not deal twice, nor count as giving up.
        if not (table and untouched and table.setup == setup and not table.ended):
            held.update_room(setup=msgspec.to_builtins(setup))
            matches.deal(held, setup, [held.me.person, None, None, None])
    return room


def own_table(player: Player, *, lesson: bool) -> Room | None:
    """The guided game has a table to itself, so that it never costs an unfinished match."""
    return Room.objects.open().filter(solo=True, members__player=player, match__lesson=lesson).first()


def free_seat(snapshot: Snapshot) -> int | None:
    """Where a newcomer would sit: an empty seat in the lobby, or a computer's from the next deal."""
    promised = (
        [seat for seat, chair in enumerate(snapshot.table.chairs) if chair.heir] if snapshot.table else []
    )
    return next((seat for seat in _FILLING_ORDER if snapshot.at(seat) is None and seat not in promised), None)


def why_not_enter(snapshot: Snapshot) -> RoomRefusedError | None:
    if snapshot.solo:
        return RoomRefusedError(refusals.PRIVATE)
    if snapshot.locked and snapshot.attendees:
        return RoomRefusedError(refusals.LOCKED)
    # Watchers who have gone do not use up the space, or an old room would fill with them.
    here = [
        one for one in snapshot.attendees.values() if one.inside and (one.present or one.seat is not None)
    ]
    return RoomRefusedError(refusals.FULL) if len(here) >= limits.MEMBERS else None


def join(room_id: int, player: Player, *, watch: bool = False) -> None:
    with hold(room_id, player.pk, from_outside=True) as held:
        snapshot, table = held.snapshot, held.snapshot.table
        if player.pk in snapshot.attendees:
            return
        if refusal := why_not_enter(snapshot):
            raise refusal
        admit(held, Member.Status.INSIDE)
        # An ended match keeps its players, so one who left after it has their seat still.
        if watch or (table and table.seat_of(player.pk) is not None):
            return
        seat = free_seat(snapshot)
        if seat is None:
            raise RoomRefusedError(refusals.SEAT_TAKEN)
        if (
            table
            and table.ended
            and not any(map(snapshot.is_present, (one.id for one in table.people.values())))
        ):
            # As when the link is opened next week: nobody is there to ask for a rematch.
            matches.back_to_lobby(held, table)
        elif table:
            games.ask_for_computer_seat(table.match_id, seat, person_of(player))
            return
        held.update_member(player.pk, seat=seat)


def admit(held: Held, status: Member.Status) -> None:
    _, created = Member.objects.get_or_create(
        room=held.room, player_id=held.player_id, defaults={"status": status}
    )
    if not created:
        raise RoomRefusedError(refusals.REMOVED)
    if not held.snapshot.attendees:
        held.update_room(host_id=held.player_id, locked=False)


def leave(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id, from_outside=True) as held:
        if player_id not in held.snapshot.attendees:
            return
        Member.objects.filter(room=held.room, player_id=player_id).delete()
        _give_up_place(held, player_id, Exit.LEFT)
        if held.room.solo:
            close(held.room)


def remove(room_id: int, player_id: int, unwanted: int) -> None:
    with hold(room_id, player_id) as held:
        held.require_host()
        held.other(unwanted)
        if held.snapshot.attendance[unwanted] + _LONG_GONE < timezone.now():
            # The host is only clearing last time's seats, and the friend may well come later.
            held.room.members.filter(player_id=unwanted).delete()
        else:
            held.update_member(unwanted, status=Member.Status.REMOVED, seat=None, claim=None)
        _give_up_place(held, unwanted, Exit.REMOVED)


@transaction.atomic
def close(room: Room) -> None:
    """For good. The matches stay, since they are their players' history; the rest goes."""
    room = Room.objects.select_for_update().get(pk=room.pk)
    if room.match_id:
        games.close(room.match_id)
    room.members.all().delete()
    room.messages.all().delete()
    Room.objects.filter(pk=room.pk).update(closed=True, match=None, host=None)


def _give_up_place(held: Held, player_id: int, why: Exit) -> None:
    if held.room.host_id == player_id:
        others = [
            one for one in held.snapshot.attendees.values() if one.inside and one.person.id != player_id
        ]
        heir = min(others, key=lambda one: (not one.present, one.seat is None), default=None)
        held.update_room(host_id=heir.person.id if heir else None)
    if held.snapshot.table:
        table = games.depart(held.snapshot.table.match_id, player_id, why)
        staying = set(held.snapshot.attendees) - {player_id}
        if not any(person.id in staying for person in table.people.values()):
            matches.back_to_lobby(held, table)
