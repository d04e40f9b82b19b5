"""What falls due in a room with nobody asking, so that nothing waits on someone who has gone.

Like the table's pacer, it follows from stored state alone, and doing it twice changes nothing.
"""

from datetime import datetime

from django.utils import timezone

from rooms.models import Member
from rooms.services import identity, matches, places, queue
from rooms.services.access import Held, hold
from rooms.state.room_view import Attendee, RoomView
from rooms.state.snapshot import Snapshot


def next_due(snapshot: Snapshot, now: datetime) -> datetime | None:
    if not snapshot.is_open:
        return None
    if any(
        _outcome_of_claim(snapshot, one) or _person_has_moved(snapshot, one)
        for one in snapshot.attendees.values()
    ):
        return now
    if snapshot.booked:
        return now if places.lags_behind_booking(snapshot) else places.deal_time(snapshot)
    if queue.due_to_sit(snapshot):
        return now
    return matches.rematch_time(snapshot)


def catch_up(room_id: int) -> None:
    with hold(room_id, 0, from_outside=True) as held:
        settle(held)


def settle(held: Held) -> None:
    for player_id in list(held.snapshot.attendees):
        if _person_has_moved(held.snapshot, one := held.snapshot.attendees[player_id]):
            _follow_person(held, one)
            held = held.afresh()
    for one in list(held.snapshot.attendees.values()):
        if outcome := _outcome_of_claim(held.snapshot, one):
            if outcome is Member.Answer.GRANTED and one.succeeds:
                identity.pass_place(held, one.succeeds, one.person.id)
            end_claim(held, one, outcome)
            held = held.afresh()
    if held.snapshot.booked:
        places.follow_booking(held)
        return
    held = queue.fill_seats(held)
    if (time := matches.rematch_time(held.snapshot)) and time <= timezone.now():
        matches.deal_rematch(held)


def claimable_seats(snapshot: RoomView, player_id: int | None) -> list[int]:
    seated = player_id and snapshot.seat_of(player_id) is not None
    if seated or snapshot.solo or not snapshot.setup.policy.claiming:
        return []
    taken = sorted(one.seat for one in snapshot.attendees.values() if one.seat is not None)
    if snapshot.booked:
        own = places.seat_booked_for(snapshot, player_id)
        return [] if places.is_over(snapshot) else [seat for seat in taken if own in (None, seat)]
    return taken


def claimable_people(snapshot: RoomView, player_id: int | None) -> list[Attendee]:
    """Those without a seat. A booked room has no queue and no host, so its watchers have nothing to lose."""
    if snapshot.solo or snapshot.booked or (player_id and snapshot.seat_of(player_id) is not None):
        return []
    return [
        one
        for key, one in snapshot.attendees.items()
        if key != player_id
        and one.inside
        and one.seat is None
        and not (one.moved_to or one.asking or one.succeeds or one.inherits or one.sent_to)
    ]


def end_claim(held: Held, claimant: Attendee, answer: Member.Answer) -> None:
    status = Member.Status.INSIDE if claimant.inside else Member.Status.OUTSIDE
    held.update_member(claimant.person.id, claim=None, claimed=None, succeeds=None)
    held.update_member(claimant.person.id, claim_answer=answer, status=status)


def _outcome_of_claim(snapshot: Snapshot, one: Attendee) -> Member.Answer | None:
    """None while there is no claim, or it may yet be met."""
    if one.succeeds is not None:
        if one.seat is not None:
            return Member.Answer.GRANTED
        return None if snapshot.is_promised_a_seat(one.person.id) else Member.Answer.LAPSED
    if one.claim is None or one.claim in claimable_seats(snapshot, one.person.id):
        return None
    return Member.Answer.LAPSED


def _person_has_moved(snapshot: RoomView, one: Attendee) -> bool:
    """Whether the person they inherit from is out of play, or the one they claim has sat down or gone."""
    if one.inherits:
        return not snapshot.playing or snapshot.seat_of(one.inherits) is None
    if one.claimed:
        return all(other.person.id != one.claimed for other in claimable_people(snapshot, one.person.id))
    # The deletion of the claimed player leaves nothing to wait at the door for.
    return not (one.inside or one.asking or snapshot.booked)


def _follow_person(held: Held, one: Attendee) -> None:
    snapshot, player_id = held.snapshot, one.person.id
    if one.inherits:
        held.update_member(player_id, inherits=None)
        # A seat that the partner has just passed on is completed as any other claim is.
        if (old := snapshot.attendees.get(one.inherits)) and not (one.succeeds and one.seat is not None):
            identity.take_place(held, old, one)
    elif one.claimed and (seat := snapshot.seat_of(one.claimed)) is not None:
        held.update_member(player_id, claimed=None, claim=seat)
    else:
        end_claim(held, one, Member.Answer.LAPSED)
