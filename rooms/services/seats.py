"""Sitting down and standing up while there is a match on the table, in play or just ended."""

from games import services as games
from games.engine.seats import SEATS
from games.state.table import Exit, Person
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.services import due_actions, identity, matches, places, queue
from rooms.services.access import Held, hold
from rooms.state.room_view import RoomView


def free_seats(snapshot: RoomView) -> list[int]:
    """Empty in the lobby, or a computer's from the next deal."""
    chairs = snapshot.table.chairs if snapshot.table and snapshot.playing else ()
    promised = [seat for seat, chair in enumerate(chairs) if chair.heir]
    return [seat for seat in SEATS if snapshot.at(seat) is None and seat not in promised]


def left_to_the_queue(snapshot: RoomView, player_id: int) -> bool:
    """Whether each free seat is for somebody who has waited longer."""
    ahead = queue.ahead_of(snapshot, player_id)
    return bool(ahead) and len(ahead) >= len(free_seats(snapshot))


def take_over(room_id: int, player_id: int, seat: int) -> None:
    with hold(room_id, player_id) as held:
        if held.snapshot.at(seat):
            raise RefusedError(refusals.SEAT_TAKEN)
        held.require_table()
        if held.me.inherits:
            raise RefusedError(refusals.SEAT_IS_KEPT)
        if left_to_the_queue(held.snapshot, player_id):
            raise RefusedError(refusals.QUEUE_FIRST)
        give_seat(held, held.me.person, seat)


def stand_up(room_id: int, player_id: int) -> None:
    """Stay in the room, and watch. During a match this is leaving it."""
    with hold(room_id, player_id) as held:
        held.require_watchers()
        held.update_member(player_id, seat=None, stood_up=True, wants_rematch=False, succeeds=None)
        held.update_member(player_id, waiting_since=None)
        vacate(held, player_id, Exit.LEFT, watching=True)


def give_seat(held: Held, person: Person, seat: int) -> None:
    """The seat must be free."""
    identity.take_own_seat(held)
    held.update_member(person.id, claim=None, succeeds=None, claim_answer="")
    if held.snapshot.seat_of(person.id) is None:
        held.update_member(person.id, sent_to=None, **queue.just_seated())
    if held.snapshot.playing:
        held.update_member(person.id, stood_up=False)
    if table := held.snapshot.table:
        queue.promise_seat(table, seat, person)
    else:
        held.update_member(person.id, seat=seat)


def vacate(held: Held, player_id: int, why: Exit, *, watching: bool = False) -> None:
    """Call once the member's row has been changed. A table with none of its players left is cleared."""
    if table := held.snapshot.table:
        table = games.depart(table.match_id, player_id, why, watching=watching)
        if held.snapshot.booked:
            places.clear_if_abandoned(held, table, Room.Progress.FORFEITED)
    held = held.afresh()
    table, here = held.snapshot.table, held.snapshot.attendees.keys()
    if table and not held.snapshot.booked and not here & {person.id for person in table.people.values()}:
        matches.back_to_lobby(held, table)
        held = held.afresh()
    due_actions.settle(held)
