"""A club's own page, which keeps itself up to date, and its tables."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.privacy import private_page
from rooms import limits as room_limits
from rooms.clubs.models import Member
from rooms.clubs.page_signals import happenings_for
from rooms.clubs.screens import result_rows
from rooms.clubs.screens.activity import Tonight, tonight
from rooms.clubs.screens.exports import invitation_to
from rooms.clubs.screens.requests import waiting_for
from rooms.clubs.services import access_record, members, tables
from rooms.clubs.views import closed_club, join
from rooms.clubs.views.access import (
    chosen_season,
    club_with,
    for_members,
    is_asking_for_an_admin,
    page,
    player_of,
)
from rooms.clubs.views.ranking import ranking_context
from rooms.common import polling, rates

ROWS_SHOWN, RESULTS_SHOWN, ENTRIES_SHOWN = 24, 3, 3
_LATELY = timedelta(days=7)


@require_safe
@private_page
def club(request: HttpRequest, code: str) -> HttpResponse:
    found, me = club_with(request, code, even_closed=True)
    if me is None and found.closed and not is_asking_for_an_admin(request, found):
        return closed_club.closed_page(request, found)
    if me is None:
        return join.join_page(request, found)
    if getattr(request, "htmx", False):
        return HttpResponseClientRefresh()
    if code != found.code:
        return redirect(found)
    members.note_visit(me)
    context = {
        "invitation": invitation_to(found, request),
        "happenings": happenings_for(me),
    }
    return page(request, me, "club", context | _now(me) | _record(request, me))


@require_safe
@for_members
def news(request: HttpRequest, me: Member) -> HttpResponse:
    """The parts of the page that are not as its address says that it has them."""
    members.note_visit(me)
    if not polling.has(request, _frame(me), "frame"):
        return HttpResponseClientRefresh()
    context = _now(me)
    context["now_changed"] = not polling.has(request, context["now_digest"], "now")
    if not polling.has(request, me.club.revision):
        context |= _record(request, me)
    elif not context["now_changed"]:
        return HttpResponse(status=204)
    return page(request, me, "_news", {"revision": me.club.revision} | context)


@require_POST
@for_members
def open_table(request: HttpRequest, me: Member) -> HttpResponse:
    rates.charge(room_limits.NEW_ROOMS, request)
    return redirect(tables.open_table(me.club_id, player_of(me)))


@require_POST
@for_members
def go_to_table(request: HttpRequest, me: Member, room: str) -> HttpResponse:
    return redirect(tables.go_to(me.club, player_of(me), room, watch="watch" in request.POST))


def _frame(me: Member) -> str:
    """What the page shows outside the parts that it swaps."""
    return polling.digest((me.club.name, me.club.code, me.club.closed, me.admin, me.pk))


def _now(me: Member) -> dict[str, Any]:
    now = Tonight((), ()) if me.club.closed else tonight(me.club, me)
    return {"now": now, "now_digest": polling.digest(now), "frame": _frame(me)}


def _record(request: HttpRequest, me: Member) -> dict[str, Any]:
    club = me.club
    season = chosen_season(request, club)
    lately = access_record.entries_in(club.pk).filter(at__gt=timezone.now() - _LATELY)
    return {
        **ranking_context(me, season, ROWS_SHOWN),
        **waiting_for(me),
        # A page whose standings are behind goes on asking, and so has them counted.
        "revision": club.revision if season.is_counted else "",
        "lines": result_rows.lines_of(result_rows.latest_first(club.results.all())[:RESULTS_SHOWN]),
        "access_entries": lately[:ENTRIES_SHOWN],
    }
