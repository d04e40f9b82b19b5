"""An admin's forms."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rooms.clubs import refusals as club_refusals
from rooms.clubs.models import Member
from rooms.clubs.views.access import for_members, player_of, tell
from rooms.common.refusals import RefusedError
from rooms.evenings.forms import PlanForm
from rooms.evenings.screens import wording
from rooms.evenings.services import dates, plans
from rooms.evenings.services.plans import Plan

_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_a_form
@for_members
def plan(request: HttpRequest, me: Member) -> HttpResponse:
    def save(wanted: Plan) -> HttpResponse:
        plans.plan(me.club_id, player_of(me).pk, wanted, player_of(me).time_zone)
        return redirect(me.club)

    return _form(request, me, save, {}, title=_("Plan an evening"), may_repeat=True)


@_a_form
@for_members
def change(request: HttpRequest, me: Member, evening_id: int) -> HttpResponse:
    def save(wanted: Plan) -> HttpResponse:
        return redirect(plans.change(me.club_id, player_of(me).pk, evening_id, wanted))

    evening = dates.evening_of(me.club, evening_id)
    starts_at = evening.start_of(plans.first_changeable(evening).number)
    initial = {"starts_at": starts_at, "weekly": evening.weekly, "place": evening.place}
    title = _("Change every week") if evening.weekly else _("Change the evening")
    city = wording.city_of(evening.time_zone)
    return _form(request, me, save, initial, title=title, may_repeat=True, city=city)


@_a_form
@for_members
def move(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    def save(wanted: Plan) -> HttpResponse:
        return redirect(plans.move(me.club_id, player_of(me).pk, evening_id, number, wanted))

    night = dates.night_of(me.club, evening_id, number)
    if not night.evening.weekly:
        return redirect("change-evening", me.club.code, evening_id)
    initial = {"starts_at": night.starts_at, "place": night.place}
    return _form(request, me, save, initial, title=_("Move this date"))


@require_POST
@for_members
def skip(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    skipped = "restore" not in request.POST
    return redirect(plans.set_skipped(me.club_id, player_of(me).pk, evening_id, number, skipped))


@require_POST
@for_members
def cancel(request: HttpRequest, me: Member, evening_id: int) -> HttpResponse:
    plans.cancel(me.club_id, player_of(me).pk, evening_id)
    tell(request, _("This evening has been cancelled."))
    return redirect(me.club)


def _form(
    request: HttpRequest,
    me: Member,
    save: Callable[[Plan], HttpResponse],
    initial: dict[str, Any],
    **context: Any,
) -> HttpResponse:
    """Times are in the zone that the admin's browser has reported."""
    if me.club.closed or not me.admin:
        raise RefusedError(club_refusals.CLOSED if me.club.closed else club_refusals.ADMINS_ONLY)
    with timezone.override(player_of(me).time_zone):
        form = PlanForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid():
            try:
                return save(form.plan)
            except RefusedError as refusal:
                form.add_error(None, refusal.message)
        context |= {"club": me.club, "me": me, "form": form}
        return render(request, "evenings/plan.html", context, status=400 if form.errors else 200)
