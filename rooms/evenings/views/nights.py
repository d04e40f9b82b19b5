"""A date's page, its answers, and the news that pages ask for."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, retarget

from rooms.clubs.models import Member
from rooms.clubs.services.members import note_visit
from rooms.clubs.views.access import for_members, player_of
from rooms.common import polling
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, status_of
from rooms.evenings import limits, refusals
from rooms.evenings.models import Night
from rooms.evenings.screens import pages, wording
from rooms.evenings.services import answers, dates, online

#: On each side of today.
OTHER_DATES = 6


@require_safe
@for_members
def evening(request: HttpRequest, me: Member, evening_id: int) -> HttpResponse:
    """The lasting link. It shows the next date, or the last if there are no more."""
    found = dates.evening_of(me.club, evening_id)
    if coming := dates.next_of_each(me.club.evenings.filter(pk=found.pk)):
        return night_page(request, me, coming[0])
    if found.cancelled:
        raise RefusedError(refusals.CANCELLED)
    return night_page(request, me, dates.night_of(me.club, found.pk, found.first_number))


@require_safe
@for_members
def night(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    return night_page(request, me, dates.night_of(me.club, evening_id, number))


def night_page(
    request: HttpRequest, me: Member, shown: Night, refusal: RefusedError | None = None, **context: Any
) -> HttpResponse:
    note_visit(me)
    context |= {"refusal": refusal, "other_dates": _other_dates(me, shown)}
    page = pages.night_page(request, me, shown) | context
    return render(request, "evenings/night.html", page, status=status_of(refusal))


@require_POST
@for_members
def answer(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    going = request.POST.get("going") == "yes"
    member_id = number_in(request, "member") if "member" in request.POST else None
    try:
        answered = answers.answer(me.club_id, player_of(me).pk, evening_id, number, going, member_id)
    except RefusedError as refusal:
        if not getattr(request, "htmx", False):
            raise
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=400)
    note_visit(me)
    if not getattr(request, "htmx", False):
        return redirect(answered)
    return render(request, *_part(request, me, answered))


@require_safe
@for_members
def news(request: HttpRequest, me: Member, evening_id: int = 0, number: int = 0) -> HttpResponse:
    """Whoever asks is there, and is taken to their table once they have one."""
    note_visit(me)
    if polling.has(request, revision := pages.revision_for(me)):
        return HttpResponse(status=204)
    if table := online.take_to_table(me):
        return HttpResponseClientRedirect(table)
    try:
        template, context = _part(
            request, me, dates.night_of(me.club, evening_id, number) if evening_id else None
        )
    except RefusedError:
        return HttpResponseClientRefresh()
    context["revision"] = revision
    if polling.has(request, context["poll"].shown, "shown"):
        return retarget(render(request, "evenings/_poll.html", context), "this")
    return render(request, template, context)


def _part(request: HttpRequest, me: Member, shown: Night | None) -> tuple[str, dict[str, Any]]:
    """The part of its page that a request replaces."""
    part = request.GET.get("part")
    if shown is None or part == "club":
        return "evenings/_panel.html", pages.club_panel(me)
    if part == "home":
        return "evenings/_home_card.html", pages.home_card(me, shown)
    return "evenings/_night.html", pages.night_page(request, me, shown)


def _other_dates(me: Member, shown: Night) -> list[tuple[Night, str]]:
    evening = shown.evening
    over = evening.nights.filter(starts_at__lte=timezone.now() - limits.LASTS, skipped=False)
    past = list(over.order_by("-starts_at")[:OTHER_DATES])[::-1]
    # They reach past the one shown, so that an admin can get to any date.
    reach = max(shown.starts_at - timezone.now(), timedelta()) + timedelta(weeks=OTHER_DATES, days=1)
    coming = dates.to_come(me.club.evenings.filter(pk=evening.pk), min(reach, limits.AHEAD))
    others = (one for one in (*past, *coming) if one.number != shown.number)
    return [(one, wording.when(one.starts_at, pages.zone_of(me))) for one in others]
