"""Members keep the ids of those they have muted in a list, which no foreign key looks after."""

from django.db import transaction

from rooms.models import Member, Room


def rename(old: int, new: int | None) -> set[int]:
    """Whoever muted `old` has muted `new` instead, or nobody. Returns the rooms to read again."""
    # SQLite cannot look inside a JSON list. A longer id that matches as text costs only a lock.
    room_ids = set(Member.objects.filter(muted__icontains=str(old)).values_list("room", flat=True))
    for room_id in room_ids:
        _rename_in(room_id, old, new)
    return room_ids


def pool(room: Room, player_ids: tuple[int, int]) -> None:
    """Call with the room locked. Whichever of the two stays in it keeps the mutes of both."""
    both = room.members.filter(player_id__in=player_ids)
    both.update(muted=sorted({muted for member in both for muted in member.muted} - set(player_ids)))


@transaction.atomic
def _rename_in(room_id: int, old: int, new: int | None) -> None:
    for member in Room.objects.select_for_update(no_key=True).get(pk=room_id).members.all():
        if old in member.muted:
            member.muted = sorted({*member.muted, new or old} - {old, member.player_id})
            member.save(update_fields=["muted"])
