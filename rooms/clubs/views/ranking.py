"""The ranking in full, old seasons, and the spreadsheets."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.jobs import runner
from games.runtime.worker_views import run_in_worker
from rooms.clubs import limits, ranking
from rooms.clubs.models import Member, Season
from rooms.clubs.screens import exports, result_rows
from rooms.clubs.services import standings
from rooms.clubs.views.access import chosen_season, for_members, page
from rooms.common import rates
from rooms.common.invitations import whatsapp_link
from rooms.common.spreadsheets import attachment
from stats.ratings import SETTLED, START


def ranking_context(me: Member, season: Season, most: int | None = None) -> dict[str, Any]:
    """With `most`, only so many rows, and the viewer's own."""
    rows = ranking.by_person(season)
    shown = [
        row for number, row in enumerate(rows) if most is None or number < most or row.member_id == me.pk
    ]
    return {
        "season": season,
        "rows": shown,
        "size": len(rows),
        "champions": ranking.champions(rows),
        "whatsapp": whatsapp_link(exports.ranking_message(me.club, season, rows)),
        "settled": SETTLED,
        "start": START,
    }


@require_safe
@for_members
def people(request: HttpRequest, me: Member) -> HttpResponse:
    return page(request, me, "ranking", ranking_context(me, chosen_season(request, me.club)))


@require_safe
@for_members
def pairs(request: HttpRequest, me: Member) -> HttpResponse:
    season = chosen_season(request, me.club)
    return page(
        request, me, "pairs", {"season": season, "pairs": ranking.by_pair(season), "settled": SETTLED}
    )


@require_safe
@for_members
def seasons(request: HttpRequest, me: Member) -> HttpResponse:
    everyone = list(me.club.seasons.order_by("-number"))
    for season in everyone:
        standings.catch_up(season)
    listed = [(season, ranking.champions(ranking.by_person(season))) for season in everyone]
    return page(request, me, "seasons", {"seasons": listed, "season": everyone[0], "settled": SETTLED})


@require_safe
@for_members
def ranking_csv(request: HttpRequest, me: Member) -> HttpResponse:
    rates.charge(limits.DOWNLOADS, me.player_id)
    rows = ranking.by_person(chosen_season(request, me.club))
    return attachment(me.club.name + " " + _("Ranking"), exports.ranking_sheet(rows))


# A club's whole history is as heavy as a player's export.
@run_in_worker(runner.worker)
@require_safe
@for_members
def results_csv(request: HttpRequest, me: Member) -> HttpResponse:
    rates.charge(limits.DOWNLOADS, me.player_id)
    lines = result_rows.lines_of(me.club.results.filter(ended=True).in_order())
    return attachment(me.club.name + " " + _("Results"), exports.results_sheet(lines))
