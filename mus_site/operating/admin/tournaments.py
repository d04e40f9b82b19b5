"""Find a tournament, give it a new organiser, or delete it."""

import re
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html

from mus_site.operating.admin.base import ServicesOnly, names_holding
from mus_site.operating.admin.site import site
from rooms.common.ids import number_in
from rooms.tournaments.models import CODE_LENGTH, Entrant, FormerCode, Tournament
from rooms.tournaments.services import organisers, tournaments
from rooms.tournaments.services.access import lock

_CODE = re.compile(rf"\b[a-z0-9]{{{CODE_LENGTH}}}\b")


@admin.register(Tournament, site=site)
class TournamentAdmin(ServicesOnly):
    change_form_template = "operator/tournament.html"
    fields = ["name", "public_page", "state", "pairs_entered", "club_name", "created_at"]
    list_display = ["name", "state", "pairs_entered", "club_name", "created_at"]
    ordering = ["-pk"]
    search_fields = ["name"]
    search_help_text = "A tournament's public link, or part of its name or a player's."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        rows = Tournament.objects.select_related("club").defer("drawn", "seated")
        return rows.annotate(size=Count("pairs"), started=~Q(drawn=""))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        if term := search_term.strip():
            readings = _CODE.findall(term.lower())
            former = FormerCode.objects.filter(code__in=readings).values("tournament")
            named = Entrant.objects.filter(name__in=names_holding(term, Entrant.objects.all()))
            queryset = queryset.filter(
                Q(code__in=readings)
                | Q(pk__in=former)
                | Q(name__in=names_holding(term, Tournament.objects.all()))
                | Q(pk__in=named.values("tournament"))
            )
        return queryset, False

    def page_context(self, row: Tournament) -> dict[str, Any]:
        return {"replacements": organisers.replacements(row)}

    def public_page(self, tournament: Tournament) -> str:
        return format_html('<a href="{0}">{0}</a>', tournament.get_absolute_url())

    def state(self, tournament: Any) -> str:
        return "finished" if tournament.finished_at else "in play" if tournament.started else "not drawn"

    @admin.display(description="pairs")
    def pairs_entered(self, tournament: Any) -> int:
        return int(tournament.size)

    @admin.display(description="club")
    def club_name(self, tournament: Tournament) -> str | None:
        return tournament.club.name if tournament.club else None

    def buttons(self) -> dict[str, Any]:
        return {"appoint": self._appoint, "delete": self._delete}

    def _appoint(self, request: HttpRequest, tournament: Tournament) -> HttpResponse | None:
        """The link is in the answer alone, since a message would be stored in the session."""
        if not (founder := organisers.replace_founder(tournament.pk, number_in(request, "after"))):
            messages.warning(request, "A new link had already been made, and it still works.")
            return None
        self.record(request, tournament, "Made a new organiser's link.")
        link = request.build_absolute_uri(founder.get_absolute_url())
        context = {"title": "The new organiser's link", "tournament": tournament, "link": link}
        return TemplateResponse(
            request, "operator/link.html", self.admin_site.each_context(request) | context
        )

    def _delete(self, request: HttpRequest, tournament: Tournament) -> HttpResponse | None:
        if not request.POST.get("sure"):
            messages.error(request, "Nothing was deleted. Tick the box first.")
            return None
        with lock(tournament.pk) as held:
            tournaments.remove(held)
        self.record(request, tournament, "Deleted.")
        self.message_user(request, "The tournament has been deleted.")
        return redirect("admin:tournaments_tournament_changelist")
