"""The operator's pages: find a room, and close it. They show no cards and no chat."""

import logging
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from limits import RateLimitItemPerMinute

from accounts.text import one_line, unaccented
from games.store import person_of
from games.table.cast import name_of
from rooms.common import codes, rates
from rooms.models import Member, Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import membership

logger = logging.getLogger(__name__)

#: For one address.
SIGN_INS = RateLimitItemPerMinute(10, 10, namespace="operator-sign-ins")


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Mus"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method == "POST" and not rates.spend(SIGN_INS, request):
            logger.warning("Refused an operator's sign-in after too many attempts from one address")
            return HttpResponse("Too many attempts. Wait ten minutes.\n", "text/plain", status=429)
        return super().login(request, extra_context)


site = OperatorSite()


def _names_holding(term: str) -> list[str]:
    """Compared here, since SQLite cannot ignore accents and PostgreSQL needs an extension to."""
    wanted = unaccented(one_line(term))
    names = Member.objects.values_list("player__name", flat=True).distinct()
    return [name for name in names.iterator() if wanted in unaccented(name)] if wanted else []


@admin.register(Room, site=site)
class RoomAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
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
            named = Member.objects.filter(player__name__in=_names_holding(term)).values("room")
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

    @admin.action(description="Close the selected rooms, for good", permissions=["close"])
    def close(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        rooms = list(queryset.filter(closed=False))
        for room in rooms:
            membership.close(room, called_off=True)
            announce_change(room.pk)
            self.log_change(request, room, "Closed.")
            logger.info("Operator %s closed room %s", request.user.pk, room.pk)
        self.message_user(request, f"Rooms closed: {len(rooms)}.")

    def has_close_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    # Only the services may write a room.
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False
