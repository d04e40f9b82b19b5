"""Starting a room's matches, and what follows each."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from games import services as games
from games.engine.seats import SEATS
from games.state.table import Person, Setup, Table
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.services import queue, rating, short_handed
from rooms.services.access import Held, hold
from rooms.state import sponsors
from rooms.state.names import taken_by
from rooms.state.room_view import Attendee, RoomView
from rooms.state.snapshot import Snapshot

#: How long a rematch waits for a player whose page has closed, in case it is only reloading.
RELOAD_WAIT = timedelta(seconds=6)
#: And for one who said that they would be back. A phone puts the room to sleep behind the review's tab.
STEPPED_OUT_WAIT = timedelta(minutes=2)


def start(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id) as held:
        held.require_host()
        held.require_lobby()
        if not any(people := seated_people(held.snapshot)):
            raise RefusedError(refusals.SEATED_ONLY)
        deal(held, held.snapshot.setup, people)


def ask_for_rematch(room_id: int, player_id: int) -> None:
    """The same people and rules, as soon as every player who is there has asked."""
    with hold(room_id, player_id) as held:
        finished_table(held)
        held.require_seat()
        if held.snapshot.setup.policy.duplicate:
            raise RefusedError(refusals.ONE_ATTEMPT)
        held.update_member(player_id, wants_rematch=True, expected_until=None)
        held = held.afresh()
        if (time := _all_asked_or_gone(held.snapshot)) and time <= timezone.now():
            deal_rematch(held)


def step_out(room_id: int, player_id: int, out: bool) -> None:
    with hold(room_id, player_id, even_booked=True) as held:
        held.update_member(player_id, expected_until=timezone.now() + STEPPED_OUT_WAIT if out else None)


def rematch_time(snapshot: RoomView) -> datetime | None:
    """When the rematch starts by itself. None unless some player is there, and all who are want it."""
    if not any(
        one.wants_rematch and one.present and one.seat is not None for one in snapshot.attendees.values()
    ):
        return None
    return _all_asked_or_gone(snapshot) if snapshot.table and snapshot.table.ended else None


def undecided(snapshot: RoomView) -> list[Attendee]:
    """The players who have not asked for the rematch, and a host without a seat who has a queue to serve."""
    chooser_id = snapshot.host_id if queue.waiting(snapshot) else None
    return [
        one
        for player_id, one in snapshot.attendees.items()
        if (player_id == chooser_id if one.seat is None else not one.wants_rematch)
    ]


def deal_rematch(held: Held) -> None:
    deal(held, held.snapshot.setup, _rotate(held), awaited=False)


def may_change_partners(snapshot: RoomView, player_id: int) -> bool:
    """While somebody waits it is the host's choice, since going to the lobby passes over the queue."""
    seated = snapshot.seat_of(player_id) is not None
    return player_id == snapshot.host_id or (seated and not queue.waiting(snapshot))


def change_partners(room_id: int, player_id: int) -> None:
    with hold(room_id, player_id) as held:
        if held.room.solo:
            raise RefusedError(refusals.PRIVATE)
        if not may_change_partners(held.snapshot, player_id):
            raise RefusedError(refusals.HOST_ONLY)
        back_to_lobby(held, finished_table(held), _rotate(held))
        queue.fill_seats(held.afresh())


def deal(held: Held, setup: Setup, people: Sequence[Person | None], *, awaited: bool = True) -> None:
    """Players who are away keep their seats. Unless they are `awaited`, the table does not wait for them."""
    if held.snapshot.table:
        games.close(held.snapshot.table.match_id)
    away = {
        seat: one
        for seat, person in enumerate(people)
        if person and (one := held.snapshot.attendees.get(person.id))
        if one.has_connected and not one.present and person.id != held.player_id
    }
    gone = [seat for seat, one in away.items() if _expected_until(held.snapshot, one) <= timezone.now()]
    if held.room.sponsored:
        setup = rating.with_purpose(setup, held.snapshot, held.player_id)
        held.update_room(setup=msgspec.to_builtins(setup))
    taken = taken_by(held.snapshot.people.values(), held.snapshot.sponsor)
    table = games.start_match(setup, people, taken=taken, away=away, gone=() if awaited else gone)
    held.update_room(match_id=table.match_id)
    held.room.matches.add(table.match_id)
    held.room.members.update(wants_rematch=False, stood_up=False, expected_until=None, drew="")
    if sponsor := held.snapshot.sponsor:
        sponsors.dealt.send(Room, room=held.room, sponsor=sponsor, table=table)


def back_to_lobby(held: Held, table: Table, people: Sequence[Person | None] = ()) -> None:
    """Everyone keeps their seat, unless `people` says by seat who goes where."""
    games.close(table.match_id)
    seated = people or seated_people(held.afresh().snapshot)
    held.update_room(match=None)
    held.room.members.update(seat=None, wants_rematch=False, stood_up=False, expected_until=None)
    for seat, person in enumerate(seated):
        if person:
            held.update_member(person.id, seat=seat)


def finished_table(held: Held) -> Table:
    table = held.require_table()
    if not table.ended:
        raise RefusedError(refusals.STILL_PLAYING)
    return table


def seated_people(snapshot: Snapshot) -> list[Person | None]:
    return [one.person if (one := snapshot.at(seat)) else None for seat in SEATS]


def _rotate(held: Held) -> list[Person | None]:
    """By seat, the people of the next match. Claims on their seats move with them."""
    held.move_claims(short_handed.rotation(held.snapshot))
    return [one.person if one else None for one in short_handed.next_seats(held.snapshot)]


def _all_asked_or_gone(snapshot: RoomView) -> datetime | None:
    others = undecided(snapshot)
    if any(one.present for one in others):
        return None
    waits = [_expected_until(snapshot, one) for one in others if one.has_connected]
    return max(waits, default=snapshot.active_at)


def _expected_until(snapshot: RoomView, absent: Attendee) -> datetime:
    reloaded = snapshot.attendance[absent.person.id] + RELOAD_WAIT
    return max(reloaded, absent.expected_until or reloaded)
