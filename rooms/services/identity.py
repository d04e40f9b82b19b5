"""One person in two browsers. Their place in a room passes between the two; their profile never does."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from accounts.profile import name_if_unnamed
from games import services as games
from games.state.table import Exit
from rooms.common.handover import Approver, Handover, Scope, Stage, hand_over, moves
from rooms.models import Alias, Member, Room
from rooms.services import queue
from rooms.services.access import Held, hold
from rooms.state.room_view import Attendee, RoomView

#: The columns in which a member names the person whom they are to become.
BECOMING = ("succeeds", "claimed", "inherits")


def take_place(held: Held, old: Attendee, new: Attendee) -> None:
    """With its seat, or the promise of one. Never for a seat in a match in play: see `claims.answer`."""
    snapshot, old_id, new_id = held.snapshot, old.person.id, new.person.id
    table = snapshot.table
    seat = old.seat if old.seat is not None else snapshot.seat_promised_to(old_id)
    held.update_member(new_id, claim=None, succeeds=None, status=Member.Status.INSIDE)
    held.update_member(new_id, claim_answer=Member.Answer.GRANTED)
    if seat is not None and table is None:
        held.update_member(old_id, seat=None)
        held.update_member(new_id, seat=seat)
    elif table and snapshot.playing and new.seat is not None:
        games.depart(table.match_id, old_id, Exit.LEFT)
    elif table and seat is not None:
        games.hand_over(table.match_id, seat, new.person, at_once=False)
        held.update_member(new_id, succeeds=old.succeeds, stood_up=table.ended)
    pass_place(held, old_id, new_id)


def pass_place(held: Held, old_id: int, new_id: int, approver: Approver = Approver.PLAYER) -> None:
    hand_over(
        Handover(scope=Scope.ROOM, scope_id=held.room.pk, old_id=old_id, new_id=new_id, approver=approver)
    )


@moves(Scope.ROOM, Stage.OWN)
def _move_place(handover: Handover) -> None:
    """Everything but the seat: the place in the queue, the host's role, the tally, the chat and the mutes."""
    old_id, new_id = handover.old_id, handover.new_id
    if old_id is None:
        return
    held = Held.of(handover.scope_id, new_id)
    room, attendees = held.room, held.snapshot.attendees
    room.aliases.filter(player_id__in=(old_id, new_id)).delete()
    room.aliases.filter(same_as_id=old_id).update(same_as_id=new_id)
    room.aliases.create(player_id=old_id, same_as_id=new_id)
    if room.host_id == old_id:
        held.update_room(host_id=new_id)
    if old := attendees.get(old_id):
        muted = old.muted | attendees[new_id].muted if new_id in attendees else old.muted
        held.update_member(new_id, muted=sorted(muted - {new_id}), wants_rematch=old.wants_rematch)
        held.update_member(new_id, waiting_since=_place_in_queue(held.snapshot, old, new_id))
        held.update_member(new_id, sitting_since=old.sitting_since, drew=" ".join(old.drew), claimed=None)
        # The old browser may itself have been waiting for a still earlier one's seat.
        held.update_member(new_id, inherits=None if old.inherits == new_id else old.inherits)
        room.members.filter(inherits=old_id).update(inherits=new_id)
        held.update_member(old_id, waiting_since=None, claim=None, **dict.fromkeys(BECOMING))
        held.update_member(
            old_id, seat=None, stood_up=True, wants_rematch=False, ready=False, claim_answer=""
        )
        name_if_unnamed(new_id, old.profile.name, face=old.person.face)


def _place_in_queue(snapshot: RoomView, old: Attendee, new_id: int) -> datetime | None:
    """The better of the two browsers' places. One that has run out is at the back, as on any return."""
    if snapshot.seat_of(new_id) is not None or snapshot.is_promised_a_seat(new_id):
        return None
    kept = (one.waiting_since for one in queue.waiting(snapshot) if one.person.id in (old.person.id, new_id))
    return next(kept, timezone.now() if old.waiting_since else None)


def take_own_seat(held: Held) -> None:
    """An earlier browser that sits down is the same person again, unless the later one has a seat too.

    One whose name in the club has passed on may be in other hands, and so sits as itself.
    """
    alias = held.room.aliases.filter(player_id=held.player_id).first()
    if alias is None:
        return
    later = alias.same_as_id
    members = held.snapshot.sponsor.members if held.snapshot.sponsor else {}
    disowned = later in members and members.get(held.player_id) != members[later]
    if not disowned and held.snapshot.seat_of(later) is None and not held.snapshot.is_promised_a_seat(later):
        pass_place(held, later, held.player_id, Approver.ONESELF)
    else:
        alias.delete()


def forget_later_browser(room_id: int, player_id: int) -> None:
    """The browser is somebody in its own right, whoever took over its place before."""
    with hold(room_id, player_id, from_outside=True) as held:
        held.room.aliases.filter(player_id=player_id).delete()


def combine(source_id: int, target_id: int) -> None:
    """In every room, `source` is about to become `target` for good. The open ones are locked first."""
    members = Member.objects.filter(Q.create([(column, source_id) for column in ("player", *BECOMING)], Q.OR))
    aliases = Alias.objects.filter(Q(player_id=source_id) | Q(same_as_id=source_id))
    rooms = Room.objects.open().filter(Q(pk__in=members.values("room")) | Q(pk__in=aliases.values("room")))
    list(rooms.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    for column in BECOMING:
        Member.objects.filter(**{column: source_id}).exclude(player_id=target_id).update(
            **{column: target_id}
        )
        Member.objects.filter(player_id=source_id, **{column: target_id}).update(**{column: None})
    # Where `target` has a place of their own, they do not become someone's earlier browser.
    places = Member.objects.filter(player_id=target_id).exclude(status=Member.Status.OUTSIDE)
    known_in = Room.objects.filter(
        Q(pk__in=places.values("room"))
        | Q(pk__in=Alias.objects.filter(Q(player_id=target_id) | Q(same_as_id=target_id)).values("room"))
    )
    Alias.objects.filter(player_id=source_id, room__in=known_in).delete()
    Alias.objects.filter(player_id=source_id).update(player_id=target_id)
    Alias.objects.filter(player_id=target_id, same_as_id=source_id).delete()
    Alias.objects.filter(same_as_id=source_id).update(same_as_id=target_id)
