"""Find a room, and close it."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.store import person_of
from games.table.cast import name_of
from mus_site.operating.admin.base import ServicesOnly, names_holding
from mus_site.operating.admin.site import site
from rooms.common import codes
from rooms.models import Member, Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import membership


@admin.register(Room, site=site)
class RoomAdmin(ServicesOnly):
    actions = ["close"]
    fields = ["code", "state", "people", "solo", "locked", "created_at", "active_at"]
    list_display = ["code", "state", "people", "connected", "active_at"]
    list_filter = ["closed", "solo", "active_at"]
    ordering = ["-active_at"]
    search_fields = ["code"]
    search_help_text = "A room's code or link, or part of a player's name."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.prefetch_related("members__player", "members__connections")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if term := search_term.strip():
            names = names_holding(term, Member.objects.all(), "player__name")
            named = Member.objects.filter(player__name__in=names).values("room")
            queryset = queryset.filter(Q(code__in=codes.find_codes(term)) | Q(pk__in=named))
        return queryset, False

    def state(self, room: Room) -> str:
        return "closed" if not room.is_open else "playing" if room.match_id else "lobby"

    def people(self, room: Room) -> str:
        members = sorted(room.members.all(), key=lambda member: member.pk)
        inside = (member for member in members if member.status == Member.Status.INSIDE)
        return ", ".join(name_of(person_of(member.player)) for member in inside)

    def connected(self, room: Room) -> int:
        now = timezone.now()
        return sum(
            any(one.expires_at > now for one in member.connections.all()) for member in room.members.all()
        )

    @admin.action(description="Close the selected rooms, for good", permissions=["operate"])
    def close(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        rooms = list(queryset.filter(closed=False))
        for room in rooms:
            membership.close(room, called_off=True)
            announce_change(room.pk)
            self.record(request, room, "Closed.")
        self.message_user(request, f"Rooms closed: {len(rooms)}.")
