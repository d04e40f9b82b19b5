"""Asking for one's own seat from another browser, and answering."""

from games import services as games
from games.engine.seats import pair_of
from rooms import limits, refusals
from rooms.common.refusals import RefusedError
from rooms.models import Member
from rooms.services import due_actions, membership
from rooms.services.access import hold
from rooms.services.due_actions import claimable_seats
from rooms.services.seats import take_over
from rooms.state.room_view import RoomView

__all__ = ["answer", "can_be_answered", "claim", "claimable_seats", "may_approve", "take_over", "withdraw"]


def claim(room_id: int, player_id: int, seat: int) -> None:
    """Ask the table for a person's seat. It works from outside a locked room too: a seat is never lost."""
    with hold(room_id, player_id, from_outside=True) as held:
        snapshot = held.snapshot
        if seat not in claimable_seats(snapshot, player_id):
            raise RefusedError(refusals.NOT_CLAIMABLE)
        if player_id not in snapshot.attendees:
            if sum(not one.inside and one.present for one in snapshot.attendees.values()) >= limits.MEMBERS:
                raise RefusedError(refusals.FULL)
            membership.admit(
                held,
                Member.Status.AT_DOOR
                if membership.why_not_enter(snapshot, player_id)
                else Member.Status.INSIDE,
            )
        held.update_member(player_id, claim=seat, claim_answer="")


def withdraw(room_id: int, player_id: int) -> None:
    """Stop asking, or put away the answer."""
    with hold(room_id, player_id, even_booked=True) as held:
        held.update_member(player_id, claim=None, claim_answer="")


def may_approve(snapshot: RoomView, approver_seat: int, seat: int) -> bool:
    """A rival has no say while the holder is there, nor where no stand-in can play until the next deal."""
    if snapshot.booked:
        # A rival could seat a friend there, who would then forfeit the match.
        return pair_of(approver_seat) == pair_of(seat)
    holder, can_wait = snapshot.at(seat), snapshot.setup.policy.stand_ins or not snapshot.playing
    return pair_of(approver_seat) == pair_of(seat) or (holder is not None and not holder.present and can_wait)


def can_be_answered(snapshot: RoomView, seat: int) -> bool:
    return any(
        one.present and one.seat is not None and may_approve(snapshot, one.seat, seat)
        for one in snapshot.attendees.values()
    )


def answer(room_id: int, player_id: int, claimant_id: int, approve: bool) -> None:
    with hold(room_id, player_id, even_booked=True) as held:
        table, my_seat, claimant = held.snapshot.table, held.require_seat(), held.other(claimant_id)
        seat = claimant.claim
        if seat not in claimable_seats(held.snapshot, claimant_id) or not (holder := held.snapshot.at(seat)):
            raise RefusedError(refusals.NOT_CLAIMABLE)
        if not may_approve(held.snapshot, my_seat, seat):
            raise RefusedError(refusals.NOT_YOURS_TO_ANSWER)
        if not approve:
            due_actions.end_claim(held, claimant, Member.Answer.REFUSED)
            if table:
                games.note_refused_claim(table.match_id, seat, holder.person.id)
            return
        held.update_member(claimant_id, claim=None, status=Member.Status.INSIDE, succeeds=holder.person.id)
        if held.snapshot.playing:
            held.update_member(claimant_id, stood_up=False)
        if table:
            # A rival's word counts only from the next deal, or rivals could use this to see the cards.
            games.hand_over(table.match_id, seat, claimant.person, at_once=pair_of(my_seat) == pair_of(seat))
        else:
            held.update_member(holder.person.id, seat=None)
            held.update_member(claimant_id, seat=seat)
        due_actions.settle(held.afresh())
