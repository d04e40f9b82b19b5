"""A player's places in rooms, their chat and their mutes."""

from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import ngettext_lazy

from accounts.models import FORMER_PLAYER, Player
from accounts.registry import Handover, Holding, Part, Stage, Step, counted
from accounts.text import one_line
from games.jobs.runner import Steps
from games.store import person_of
from games.table.cast import name_of
from rooms.models import Alias, Member, Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import identity, membership
from rooms.state.snapshot import is_readable, snapshot_of
from stats.personal_data import each_match, forget_match, move_match

_TABLES = ngettext_lazy("%(number)s open table", "%(number)s open tables", "number")
_MESSAGES = ngettext_lazy("%(number)s chat message", "%(number)s chat messages", "number")


def _holdings(player: Player) -> list[Holding]:
    rooms = Room.objects.open().filter(members__player=player, members__status__in=Member.ATTENDING)
    tables = rooms.exclude(solo=True, match__ended_at__isnull=False)
    return counted((_TABLES, tables.count()), (_MESSAGES, player.messages.count()))


def _export(player: Player) -> dict[str, Any]:
    return {
        "rooms": [_membership(member) for member in player.memberships.select_related("room").order_by("pk")],
        "rooms_continued_in_another_browser": _codes(player.aliases.all()),
        "rooms_continued_from_another_browser": _codes(Alias.objects.filter(same_as=player)),
        "rooms_passing_to_another_browser": _codes(Member.objects.filter(succeeds=player)),
        "rooms_asked_for_in_another_browser": _codes(Member.objects.filter(claimed=player)),
        "rooms_passing_after_the_match": _codes(Member.objects.filter(inherits=player)),
        "chat": list(player.messages.order_by("pk").values("text", "phrase", "at", code=F("room__code"))),
    }


def _membership(member: Member) -> dict[str, Any]:
    muted = Player.objects.filter(pk__in=member.muted).order_by("pk")
    return {
        "joined_at": member.joined_at,
        "code": member.room.code,
        "host": member.room.host_id == member.player_id,
        "muted": [one_line(name_of(person_of(other))) for other in muted],
    }


def _codes(rows: QuerySet[Alias] | QuerySet[Member]) -> list[str]:
    return sorted(set(rows.values_list("room__code", flat=True)))


def _merge_now(source: Player, target: Player) -> None:
    identity.combine(source.pk, target.pk)
    source.messages.update(player=target)


def _hand_over_rooms(handover: Handover) -> Steps:
    """The liveliest first, since people may be waiting there."""
    source, target = handover.source, handover.target
    members = Member.objects.filter(player_id=source).order_by("-room__active_at")
    for room_id in list(members.values_list("room", flat=True)):
        if target == FORMER_PLAYER:
            _leave(room_id, source)
        elif room_id not in handover.room_ids:
            _move_room(room_id, source, target)
        handover.room_ids.add(room_id)
        announce_change(room_id)
        yield None


@transaction.atomic
def _move_room(room_id: int, source: int, target: int) -> None:
    """Where both are members, the one with a seat stays."""
    room = Room.objects.select_for_update(no_key=True).get(pk=room_id)
    if not room.is_open:
        membership.close(room)
        return
    Room.objects.filter(pk=room_id, host_id=source).update(host_id=target)
    # Whichever of the two stays keeps the mutes of both.
    both = room.members.filter(player_id__in=(source, target))
    both.update(muted=sorted({muted for member in both for muted in member.muted} - {source, target}))
    if room.members.filter(player_id=target, status__in=Member.ATTENDING).exists():
        if not is_readable(room):
            # Nobody can leave it in this version, so `source`'s place goes with their row.
            return
        snapshot = snapshot_of(room)
        if snapshot.seat_of(source) is None or snapshot.seat_of(target) is not None:
            membership.leave(room_id, source)
            return
    Member.objects.filter(room=room, player_id=target).delete()
    Member.objects.filter(room=room, player_id=source).update(player_id=target)
    if room.match_id:
        move_match(room.match_id, source, target)


@transaction.atomic
def _leave(room_id: int, player_id: int) -> None:
    room = Room.objects.select_for_update(no_key=True).get(pk=room_id)
    if room.is_open and is_readable(room):
        membership.leave(room_id, player_id)
    elif room.solo or not room.is_open:
        membership.close(room)
    # Any other waits for a newer version, without this player.
    room.members.filter(player_id=player_id).delete()


def _forget_matches(handover: Handover) -> Steps:
    @transaction.atomic
    def forget(match_id: int) -> None:
        # Deleting a match updates its room, and a room is always locked before its match.
        list(Room.objects.select_for_update(no_key=True).filter(match=match_id))
        forget_match(match_id, handover.source)

    return each_match(handover, forget)


def _rename_mutes(handover: Handover) -> None:
    """Members keep the ids of those they have muted in a list, which no foreign key looks after."""
    old, new = handover.source, handover.target
    # SQLite cannot look inside a JSON list. A longer id that matches as text costs only a lock.
    for room_id in set(Member.objects.filter(muted__icontains=str(old)).values_list("room", flat=True)):
        handover.room_ids.add(room_id)
        with transaction.atomic():
            for member in Room.objects.select_for_update(no_key=True).get(pk=room_id).members.all():
                if old in member.muted:
                    member.muted = sorted({*member.muted, new or old} - {old, member.player_id})
                    member.save(update_fields=["muted"])


# Rooms come twice, since a club or a tournament may seat the player until it has had its own turn.
_STEPS: dict[Stage, Step] = {
    Stage.TABLES: _hand_over_rooms,
    Stage.GROUPS: _hand_over_rooms,
    Stage.LAST: _rename_mutes,
}
PART = Part(
    holdings=_holdings,
    export=_export,
    merge_now=_merge_now,
    erase_now=lambda player: player.messages.all().delete(),
    merge=_STEPS,
    erase=_STEPS | {Stage.HISTORY: _forget_matches},
)
