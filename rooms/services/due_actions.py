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
    if any(_outcome_of_claim(snapshot, one) for one in snapshot.attendees.values()):
        return now
    if snapshot.booked:
        return now if places.lags_behind_booking(snapshot) else None
    if queue.due_to_sit(snapshot):
        return now
    return matches.rematch_time(snapshot)


def catch_up(room_id: int) -> None:
    with hold(room_id, 0, from_outside=True) as held:
        settle(held)


def settle(held: Held) -> None:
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


def end_claim(held: Held, claimant: Attendee, answer: Member.Answer) -> None:
    status = Member.Status.INSIDE if claimant.inside else Member.Status.OUTSIDE
    held.update_member(claimant.person.id, claim=None, succeeds=None, claim_answer=answer, status=status)


def _outcome_of_claim(snapshot: Snapshot, one: Attendee) -> Member.Answer | None:
    """None while there is no claim, or it may yet be met."""
    if one.succeeds is not None:
        if one.seat is not None:
            return Member.Answer.GRANTED
        return None if snapshot.is_promised_a_seat(one.person.id) else Member.Answer.LAPSED
    if one.claim is None or one.claim in claimable_seats(snapshot, one.person.id):
        return None
    return Member.Answer.LAPSED
