"""Asking for one's own place from another browser, and answering."""

from django.utils import timezone

from games import services as games
from games.engine.seats import pair_of
from rooms import limits, refusals
from rooms.common.refusals import RefusedError
from rooms.models import Connection, Member, Room
from rooms.services import due_actions, identity, membership, queue
from rooms.services.access import Held, hold
from rooms.services.due_actions import claimable_people, claimable_seats
from rooms.services.seats import take_over
from rooms.state import sponsors
from rooms.state.room_view import Attendee, RoomView

__all__ = [
    "answer",
    "answer_name_request",
    "can_be_answered",
    "claim",
    "claim_person",
    "claimable_people",
    "claimable_seats",
    "follow_sponsor",
    "has_an_approver",
    "may_approve",
    "may_confirm",
    "take_over",
    "withdraw",
]


def claim(room_id: int, player_id: int, seat: int) -> None:
    """Ask the table for a person's seat. It works from outside a locked room too: a seat is never lost."""
    with hold(room_id, player_id, from_outside=True) as held:
        if seat not in claimable_seats(held.snapshot, player_id):
            raise RefusedError(refusals.NOT_CLAIMABLE)
        _come_to_ask(held)
        held.update_member(player_id, claim=seat, claimed=None, claim_answer="")


def claim_person(room_id: int, player_id: int, person_id: int) -> None:
    """Ask for a person's place, whether they are seated, in the queue or watching."""
    with hold(room_id, player_id, from_outside=True) as held:
        if held.snapshot.booked:
            raise RefusedError(refusals.BOOKED)
        if (seat := held.snapshot.seat_of(person_id)) is not None:
            claim(room_id, player_id, seat)
            return
        if all(one.person.id != person_id for one in claimable_people(held.snapshot, player_id)):
            raise RefusedError(refusals.PLACE_NOT_CLAIMABLE)
        _come_to_ask(held)
        held.update_member(player_id, claim=None, claimed=person_id, claim_answer="")


def follow_sponsor(room_id: int, old_id: int, new_id: int) -> None:
    """The sponsor says that the new browser is the old one's person. A match in play still asks the table."""
    with hold(room_id, new_id, from_outside=True) as held:
        snapshot = held.snapshot
        old = snapshot.attendees.get(_browser_with_place(snapshot, old_id, new_id))
        if old is None or not old.inside or old.person.id == new_id:
            return
        if new_id not in snapshot.attendees:
            membership.admit(held, Member.Status.INSIDE)
            # Away until it opens the room, so that it is neither seated nor dealt a match that counts.
            now = timezone.now()
            seen = now if old in queue.waiting(snapshot) else min(now, snapshot.attendance[old.person.id])
            Connection.objects.create(member=held.room.members.get(player_id=new_id), expires_at=seen)
        in_play = snapshot.playing and old.seat is not None
        may_ask = in_play and snapshot.seat_of(new_id) is None and not snapshot.is_promised_a_seat(new_id)
        held.update_member(new_id, inherits=old.person.id, status=Member.Status.INSIDE, claim_answer="")
        held.update_member(new_id, claim=old.seat if may_ask else None, claimed=None)
        due_actions.settle(held.afresh())


def _browser_with_place(snapshot: RoomView, old_id: int, new_id: int) -> int:
    """It may have passed to a third browser already. That is never one whom the sponsor knows as another."""
    later, sponsor = snapshot.person(old_id).id, snapshot.sponsor
    return old_id if later != new_id and sponsor and sponsor.knows(later) else later


def _come_to_ask(held: Held) -> None:
    snapshot = held.snapshot
    if held.player_id in snapshot.attendees:
        return
    if sum(not one.inside and one.present for one in snapshot.attendees.values()) >= limits.MEMBERS:
        raise RefusedError(refusals.FULL)
    kept_out = membership.why_not_enter(snapshot, held.player_id)
    membership.admit(held, Member.Status.AT_DOOR if kept_out else Member.Status.INSIDE)


def withdraw(room_id: int, player_id: int) -> None:
    """Stop asking, or put away the answer."""
    with hold(room_id, player_id, even_booked=True) as held:
        held.update_member(player_id, claim=None, claimed=None, claim_answer="")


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


def may_confirm(snapshot: RoomView, approver: Attendee, claimant: Attendee) -> bool:
    """For a place without a seat: its holder, a player or the host. No guest vouches for a club's member."""
    approver_id = approver.person.id
    if claimant.claimed is None or not approver.inside or approver.asking:
        return False
    members = snapshot.sponsor.members if snapshot.sponsor else {}
    if claimant.claimed in members and approver_id not in members:
        return False
    return approver.seat is not None or approver_id in (claimant.claimed, snapshot.host_id)


def has_an_approver(snapshot: RoomView, claimant: Attendee) -> bool:
    if claimant.claim is not None:
        return can_be_answered(snapshot, claimant.claim)
    return any(one.present and may_confirm(snapshot, one, claimant) for one in snapshot.attendees.values())


def answer_name_request(room_id: int, player_id: int, request_id: int, approve: bool) -> None:
    with hold(room_id, player_id) as held:
        room = held.room
    sponsors.name_answered.send(Room, room=room, player_id=player_id, request_id=request_id, approve=approve)


def answer(room_id: int, player_id: int, claimant_id: int, approve: bool) -> None:
    with hold(room_id, player_id, even_booked=True) as held:
        if (asker := held.snapshot.attendees.get(claimant_id)) and asker.claimed:
            _answer_for_person(held, asker, approve)
            return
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


def _answer_for_person(held: Held, claimant: Attendee, approve: bool) -> None:
    people = claimable_people(held.snapshot, claimant.person.id)
    holder = next((one for one in people if one.person.id == claimant.claimed), None)
    if holder is None:
        raise RefusedError(refusals.PLACE_NOT_CLAIMABLE)
    if not may_confirm(held.snapshot, held.me, claimant):
        raise RefusedError(refusals.NOT_YOURS_TO_CONFIRM)
    if approve:
        identity.take_place(held, holder, claimant)
    else:
        due_actions.end_claim(held, claimant, Member.Answer.REFUSED)
    due_actions.settle(held.afresh())
