"""Starting a room's matches, and what follows each."""

from collections.abc import Sequence

from games import services as games
from games.engine.seats import SEATS
from games.state.table import Person, Setup, Table
from rooms import refusals
from rooms.models import Member
from rooms.refusals import RoomRefusedError
from rooms.services.access import Held, hold


def start(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id) as held:
        held.require_host()
        held.require_lobby()
        people = [attendee.person if (attendee := held.snapshot.at(seat)) else None for seat in SEATS]
        if not any(people):
            raise RoomRefusedError(refusals.SEATED_ONLY)
        deal(held, held.snapshot.setup, people)


def ask_for_rematch(room_id: int, player_id: int) -> None:
    """The same seats and rules, as soon as every player who is there has asked."""
    with hold(room_id, player_id) as held:
        table = _finished_table(held)
        held.require_seat()
        held.update_member(player_id, wants_rematch=True)
        others = [
            one for one in held.snapshot.attendees.values() if one is not held.me and one.seat is not None
        ]
        if all(one.wants_rematch or not one.present for one in others):
            deal(held, held.snapshot.setup, _staying(held, table))


def change_partners(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id) as held:
        if held.room.solo:
            raise RoomRefusedError(refusals.PRIVATE)
        if held.me.seat is None:
            held.require_host()
        back_to_lobby(held, _finished_table(held))


def deal(held: Held, setup: Setup, people: Sequence[Person | None]) -> None:
    if held.snapshot.table:
        games.close(held.snapshot.table.match_id)
    table = games.start_match(setup, people)
    held.update_room(match_id=table.match_id)
    held.room.matches.add(table.match_id)
    held.room.members.update(wants_rematch=False)


def back_to_lobby(held: Held, table: Table) -> None:
    games.close(table.match_id)
    held.update_room(match=None)
    held.room.members.filter(status=Member.Status.AT_DOOR).delete()
    held.room.members.update(seat=None, claim=None, wants_rematch=False)
    for seat, person in enumerate(_staying(held, table)):
        if person:
            held.room.members.filter(player_id=person.id, status=Member.Status.INSIDE).update(seat=seat)


def _finished_table(held: Held) -> Table:
    table = held.require_table()
    if not table.ended:
        raise RoomRefusedError(refusals.STILL_PLAYING)
    return table


def _staying(held: Held, table: Table) -> list[Person | None]:
    """Who has each seat next: its heir or its holder, if they are still in the room."""
    return [
        next((one for one in (chair.heir, chair.person) if one and one.id in held.snapshot.attendees), None)
        for chair in table.chairs
    ]
