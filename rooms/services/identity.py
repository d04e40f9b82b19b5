"""One person in two browsers. Their place in a room passes between the two; their profile never does."""

from django.db.models import Q

from accounts.profile import name_if_unnamed
from rooms.common.handover import Approver, Handover, Scope, Stage, hand_over, moves
from rooms.models import Alias, Member, Room
from rooms.services.access import Held


def pass_place(held: Held, old_id: int, new_id: int, approver: Approver = Approver.PLAYER) -> None:
    hand_over(
        Handover(scope=Scope.ROOM, scope_id=held.room.pk, old_id=old_id, new_id=new_id, approver=approver)
    )


@moves(Scope.ROOM, Stage.OWN)
def _move_place(handover: Handover) -> None:
    """Everything but the seat: the host's role, the tally, the chat and who is muted."""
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
        held.update_member(new_id, waiting_since=None, sitting_since=old.sitting_since)
        held.update_member(
            old_id, seat=None, stood_up=True, wants_rematch=False, ready=False, claim_answer=""
        )
        name_if_unnamed(new_id, old.profile.name, face=old.person.face)


def take_own_seat(held: Held) -> None:
    """An earlier browser that sits down is the same person again, unless the later one has a seat too."""
    alias = held.room.aliases.filter(player_id=held.player_id).first()
    if alias is None:
        return
    later = alias.same_as_id
    if held.snapshot.seat_of(later) is None and not held.snapshot.is_promised_a_seat(later):
        pass_place(held, later, held.player_id, Approver.ONESELF)
    else:
        alias.delete()


def combine(source_id: int, target_id: int) -> None:
    """In every room, `source` is about to become `target` for good. The open ones are locked first."""
    members = Member.objects.filter(Q(player_id=source_id) | Q(succeeds_id=source_id))
    aliases = Alias.objects.filter(Q(player_id=source_id) | Q(same_as_id=source_id))
    rooms = Room.objects.open().filter(Q(pk__in=members.values("room")) | Q(pk__in=aliases.values("room")))
    list(rooms.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    Member.objects.filter(succeeds_id=source_id).exclude(player_id=target_id).update(succeeds_id=target_id)
    Member.objects.filter(player_id=source_id, succeeds_id=target_id).update(succeeds=None)
    # Where `target` has a place of their own, they do not become someone's earlier browser.
    known_in = Room.objects.filter(
        Q(pk__in=Member.objects.filter(player_id=target_id).values("room"))
        | Q(pk__in=Alias.objects.filter(Q(player_id=target_id) | Q(same_as_id=target_id)).values("room"))
    )
    Alias.objects.filter(player_id=source_id, room__in=known_in).delete()
    Alias.objects.filter(player_id=source_id).update(player_id=target_id)
    Alias.objects.filter(player_id=target_id, same_as_id=source_id).delete()
    Alias.objects.filter(same_as_id=source_id).update(same_as_id=target_id)
