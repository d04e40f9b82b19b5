"""The queries that read a room. Each arrival runs them several times, so they are compiled once."""

from django.db.models import Max, OuterRef, QuerySet, Subquery

from games.compiled import Select
from games.store import person_columns
from rooms import limits
from rooms.models import Alias, Connection, Member, Message, Room


@Select
def room(room_id: int) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


@Select
def locked_room(room_id: int) -> QuerySet[Room]:
    return Room.objects.select_for_update(no_key=True).filter(pk=room_id)


@Select
def room_with(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


@Select
def attending(room_id: int) -> QuerySet[Member]:
    """Each has `present_until`, the end of their latest lease."""
    leases = Connection.objects.filter(member=OuterRef("pk")).values("member")
    own = [field.name for field in Member._meta.concrete_fields]
    return (
        Member.objects.filter(room=room_id, status__in=Member.ATTENDING)
        .select_related("player")
        .only(*own, *person_columns("player"), "player__sign_outs", "player__deck")
        .annotate(present_until=Subquery(leases.annotate(end=Max("expires_at")).values("end")))
        .order_by("pk")
    )


@Select
def memberships(room_id: int) -> QuerySet[Member, tuple[int, int, str]]:
    """The player, id and status of each, attending or not."""
    return Member.objects.filter(room=room_id).order_by("pk").values_list("player", "pk", "status")


@Select
def latest_messages(room_id: int) -> QuerySet[Message]:
    """The newest first."""
    messages = Message.objects.filter(room=room_id).select_related("player").order_by("-pk")
    return messages.only("text", "phrase", "key", *person_columns("player"))[: limits.CHAT_HISTORY]


@Select
def aliases(room_id: int) -> QuerySet[Alias]:
    rows = Alias.objects.filter(room=room_id).select_related("same_as")
    return rows.only("player", *person_columns("same_as"))
