"""Taking a seat during a match: a computer's, or one's own from another browser."""

from accounts.models import Player
from games import services as games
from games.engine.seats import pair_of
from rooms import limits, refusals
from rooms.models import Member
from rooms.refusals import RoomRefusedError
from rooms.services import doors
from rooms.services.access import hold
from rooms.snapshot import Snapshot


def take_over(room_id: int, player_id: int, seat: int) -> None:
    with hold(room_id, player_id) as held:
        if held.snapshot.at(seat):
            raise RoomRefusedError(refusals.SEAT_TAKEN)
        games.ask_for_computer_seat(held.require_table().match_id, seat, held.me.person)
        held.update_member(player_id, claim=None)


def claim(room_id: int, player_id: int, seat: int) -> None:
    """Ask the table for a person's seat. It works from outside a locked room too: a seat is never lost."""
    with hold(room_id, player_id, from_outside=True) as held:
        snapshot = held.snapshot
        if seat not in claimable_seats(snapshot, player_id):
            raise RoomRefusedError(refusals.NOT_CLAIMABLE)
        if player_id not in snapshot.attendees:
            if sum(not one.inside and one.present for one in snapshot.attendees.values()) >= limits.MEMBERS:
                raise RoomRefusedError(refusals.FULL)
            doors.admit(
                held, Member.Status.AT_DOOR if doors.why_not_enter(snapshot) else Member.Status.INSIDE
            )
        held.update_member(player_id, claim=seat)


def claimable_seats(snapshot: Snapshot, player_id: int | None) -> list[int]:
    table = snapshot.table
    if table is None or snapshot.solo or table.ended or (player_id and table.seat_of(player_id) is not None):
        return []
    return list(table.people)


def may_approve(snapshot: Snapshot, approver_seat: int, seat: int) -> bool:
    """A rival has no say over the seat of someone who is plainly still there."""
    holder = snapshot.at(seat)
    return pair_of(approver_seat) == pair_of(seat) or (holder is not None and not holder.present)


def answer(room_id: int, player_id: int, claimant_id: int, approve: bool) -> None:
    with hold(room_id, player_id) as held:
        table, my_seat, claimant = held.require_table(), held.require_seat(), held.other(claimant_id)
        seat = claimant.claim
        if seat is None or seat not in claimable_seats(held.snapshot, claimant_id):
            raise RoomRefusedError(refusals.NOT_CLAIMABLE)
        if not may_approve(held.snapshot, my_seat, seat):
            raise RoomRefusedError(refusals.NOT_YOURS_TO_ANSWER)
        if not approve:
            held.update_member(claimant_id, claim=None)
            held.room.members.filter(player_id=claimant_id, status=Member.Status.AT_DOOR).delete()
            return
        holder = table.people[seat]
        # A rival's word gives the seat only from the next deal, or rivals could use this to see its cards.
        games.hand_over(table.match_id, seat, claimant.person, at_once=pair_of(my_seat) == pair_of(seat))
        held.update_member(claimant_id, claim=None, status=Member.Status.INSIDE)
        Player.objects.filter(pk=claimant_id, name="").update(name=holder.name, face=holder.face)
