"""Seating people, and typing in a table's result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from rooms import limits as room_limits
from rooms.clubs import limits as club_limits
from rooms.clubs.models import Member
from rooms.clubs.views.access import for_members, player_of
from rooms.common import rates
from rooms.common.ids import number_in, numbers_in
from rooms.common.refusals import RefusedError, status_of
from rooms.evenings.forms import ScoreForm
from rooms.evenings.models import Night
from rooms.evenings.services import dates, online, presence, results, seating
from rooms.evenings.views.nights import night_page


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def seat(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    """One tap seats those who are there. Its page is for choosing them by hand."""
    night = dates.night_of(me.club, evening_id, number)
    if request.method != "POST":
        return _roll(request, me, night)
    chosen = numbers_in(request, "member") if "by_hand" in request.POST else None
    try:
        if not night.place:
            rates.charge(room_limits.NEW_ROOMS, request)
        after, balanced = number_in(request, "after"), "balanced" in request.POST
        seating.seat(
            me.club_id, player_of(me).pk, evening_id, number, after=after, balanced=balanced, chosen=chosen
        )
    except RefusedError as refusal:
        return (
            _roll(request, me, night, chosen, refusal)
            if night.is_on
            else night_page(request, me, night, refusal)
        )
    return redirect(online.take_to_table(me) or night)


@require_POST
@for_members
def enter_result(request: HttpRequest, me: Member, evening_id: int, number: int) -> HttpResponse:
    form, table_id = ScoreForm(request.POST), number_in(request, "table")
    try:
        if not form.is_valid():
            raise RefusedError(str(next(iter(form.errors.values()))[0]))
        rates.charge(club_limits.RESULTS, me.player_id)
        games = form.cleaned_data["games_a"], form.cleaned_data["games_b"]
        return redirect(results.enter(me.club_id, player_of(me).pk, evening_id, number, table_id, games))
    except RefusedError as refusal:
        night = dates.night_of(me.club, evening_id, number)
        return night_page(request, me, night, refusal, typed_at=table_id, typed=request.POST)


def _roll(
    request: HttpRequest,
    me: Member,
    night: Night,
    chosen: list[int] | None = None,
    refusal: RefusedError | None = None,
) -> HttpResponse:
    if not night.is_on:
        return redirect(night)
    [occurrence] = dates.with_answers([night])
    ticked = {one.pk for one in presence.there(occurrence)} if chosen is None else set(chosen)
    members = me.club.members.active().order_by("folded")
    if not night.place:
        members = members.exclude(player=None).exclude(player__in=presence.in_a_match(me.club))
    roll = [
        (one, one.pk in ticked) for one in sorted(members, key=lambda one: not occurrence.answer_of(one.pk))
    ]
    context = {"club": me.club, "me": me, "night": night, "roll": roll, "refusal": refusal}
    context["after"] = seating.last_round(night)
    return render(request, "evenings/roll.html", context, status=status_of(refusal))
