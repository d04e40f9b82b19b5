from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.guests import known_player
from accounts.privacy import private_page
from accounts.zones import day_in
from games.jobs.models import RETIRING, Job
from stats.achievements import ACHIEVEMENTS, Tier
from stats.careers import totals_of
from stats.overview import companions_of, overview_of, records
from stats.people import Directory
from stats.signals import overview_panels
from stats.totals import Totals

COMPANIONS_PER_PAGE = 50
_TIERS = {
    Tier.BRONZE: _("The first evening"),
    Tier.SILVER: _("A regular"),
    Tier.GOLD: _("A legend of the bar"),
}
_TEASERS = ("first_vaca", "ordago", "solomillo", "txapeldun")


@require_safe
@private_page
def overview(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    totals = totals_of(player) if player else Totals()
    if player is None or not totals.counts:
        return _render(request, "stats/empty.html", {"teasers": [ACHIEVEMENTS[key] for key in _TEASERS]})
    panels = [panel for _receiver, panel in overview_panels.send(None, player=player)]
    return _render(request, "stats/overview.html", overview_of(player, totals) | {"panels": panels})


@require_safe
@private_page
def companions(request: HttpRequest, partners: bool) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return redirect("stats")
    everyone = Paginator(companions_of(player, partners=partners), COMPANIONS_PER_PAGE)
    page = everyone.get_page(request.GET.get("page"))
    context = {"page": page, "partners": partners, "records": records(page, Directory(companions=page))}
    return _render(request, "stats/companions.html", context)


@require_safe
@private_page
def achievements(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    totals = totals_of(player) if player else Totals()
    dates = dict(player.unlocks.values_list("key", "at")) if player else {}
    today = day_in(player.time_zone if player else "UTC", timezone.now())
    tiers = [
        (
            title,
            [
                (one, one.progress_on(totals, today), dates.get(key))
                for key, one in ACHIEVEMENTS.items()
                if one.tier is tier
            ],
        )
        for tier, title in _TIERS.items()
    ]
    context = {"tiers": tiers, "unlocked": len(ACHIEVEMENTS.keys() & dates), "total": len(ACHIEVEMENTS)}
    return _render(request, "stats/achievements.html", context)


def _render(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    player = known_player(request)
    with timezone.override(player.time_zone if player else None):
        job = Job.objects.filter(subject=player.pk, key__startswith=RETIRING).first() if player else None
        if job and template == "stats/empty.html":
            template = "stats/base.html"  # Their results are on the way, so this is no first visit.
        return render(request, template, {"player": player, "job": job, **context})
