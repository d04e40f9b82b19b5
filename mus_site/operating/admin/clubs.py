"""Find a club, name an admin for it, or close it."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from mus_site.operating.admin.base import ServicesOnly, names_holding
from mus_site.operating.admin.site import site
from rooms.clubs.models import Club, FormerCode, Member
from rooms.clubs.services import clubs, members, tables
from rooms.common import codes
from rooms.common.ids import number_in


@admin.register(Club, site=site)
class ClubAdmin(ServicesOnly):
    change_form_template = "operator/club.html"
    fields = ["name", "code", "state", "size", "admins", "created_at"]
    list_display = ["name", "code", "state", "size", "admins"]
    ordering = ["-pk"]
    search_fields = ["name"]
    search_help_text = "A club's code or link, or part of its name or a member's."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.prefetch_related(Prefetch("members", Member.objects.active().order_by("folded")))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        if term := search_term.strip():
            readings = codes.find_codes(term)
            former = FormerCode.objects.filter(code__in=readings).values("club")
            named = Member.objects.active().filter(name__in=names_holding(term, Member.objects.all()))
            queryset = queryset.filter(
                Q(code__in=readings)
                | Q(pk__in=former)
                | Q(name__in=names_holding(term, Club.objects.all()))
                | Q(pk__in=named.values("club"))
            )
        return queryset, False

    def state(self, club: Club) -> str:
        return "closed by an operator" if club.barred else "closed by an admin" if club.closed else "open"

    @admin.display(description="members")
    def size(self, club: Club) -> int:
        return len(club.members.all())

    def admins(self, club: Club) -> str:
        return ", ".join(member.shown for member in club.members.all() if member.admin)

    def buttons(self) -> dict[str, Any]:
        return {"appoint": self._appoint, "close": self._close, "reopen": self._reopen}

    def _appoint(self, request: HttpRequest, club: Club) -> None:
        member = members.appoint(club.pk, number_in(request, "member"))
        self.record(request, club, f"Made member {member.pk} an admin.")
        self.message_user(request, f"{member.shown} is now an admin.")

    def _close(self, request: HttpRequest, club: Club) -> None:
        clubs.set_barred(club.pk, True)
        tables.tell_tables(club)
        self.record(request, club, "Closed.")
        self.message_user(request, "The club is closed.")

    def _reopen(self, request: HttpRequest, club: Club) -> None:
        clubs.set_barred(club.pk, False)
        tables.tell_tables(club)
        self.record(request, club, "Opened again.")
        self.message_user(request, "The club is open again.")
