from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import zones
from accounts.guests import acting_player, known_player
from accounts.models import Player
from accounts.privacy import private_page
from rooms.common import polling, rates
from rooms.common.error_pages import refusal_page
from rooms.common.refusals import RefusedError
from rooms.daily import days, limits, refusals, secrecy, weeks
from rooms.daily.models import Attempt
from rooms.daily.screens import club_tables, months, other_players
from rooms.daily.screens.results import AttemptSummary
from rooms.daily.services import attempts
from stats.careers import totals_of

_UNFINISHED_SHOWN = 3


@require_safe
@private_page
def day_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    player, today = known_player(request), _today(request)
    shown = _date(day) if day else today
    attempt = attempts.attempt_at(player, shown) if player else None
    if attempt is None and shown != today and not days.may_be_practised(shown, today):
        # With `today`, the page asks again if the device has another date.
        reason = refusals.NOT_BEGUN if shown > today else refusals.TOO_LONG_AGO
        return refusal_page(request, RefusedError(reason), "daily", today=today)
    return _page(request, shown, attempt)


@require_safe
@private_page
def result(request: HttpRequest, match_id: str) -> HttpResponse:
    attempt = _own_attempt(request, match_id)
    return _page(request, attempt.day_id, attempt)


@require_safe
@private_page
def news(request: HttpRequest, match_id: str) -> HttpResponse:
    """A result's page asks until it has its score and its par."""
    return polling.answer(request, AttemptSummary(_own_attempt(request, match_id), "").awaited)


@require_POST
@private_page
def play(request: HttpRequest) -> HttpResponse:
    return _go_to(attempts.play(_player_about_to_play(request).pk))


@require_POST
@private_page
def practise(request: HttpRequest, day: str) -> HttpResponse:
    on = _date(day)
    return _go_to(attempts.practise(_player_about_to_play(request).pk, on))


def _page(request: HttpRequest, day: date, attempt: Attempt | None) -> HttpResponse:
    player, today = known_player(request), _today(request)
    month = _date(request.GET["month"] + "-01") if "month" in request.GET else day
    context: dict[str, Any] = {
        "day": day,
        "today": today,
        "attempt": attempt,
        "is_open": secrecy.is_open_to(player, day),
        "may_practise": days.may_be_practised(day, today),
        "month": months.month_of(month, player, today),
    }
    if attempt and not attempt.playing:
        context["result"] = AttemptSummary(attempt, request.build_absolute_uri(reverse("daily")))
        context["field"] = other_players.field_of(attempt)
    if player:
        unfinished, dailies = attempts.unfinished_at(player, day), totals_of(player).dailies
        waiting = player.daily_attempts.filter(outcome=Attempt.Outcome.PLAYING).exclude(day=day)
        context |= {
            "unfinished": unfinished,
            "table": attempts.table_of(unfinished) if unfinished else None,
            "other_days": waiting.order_by("practice", "-started_at", "-pk")[:_UNFINISHED_SHOWN],
            "clubs": club_tables.tables_for(player, day),
            "week": weeks.week_of(day),
            "streak": dailies.running(today),
            "best_streak": dailies.best,
        }
    return render(request, "daily/day.html", context)


def _today(request: HttpRequest) -> date:
    """The address names the device's zone where it makes a difference, as for someone who is new."""
    player, named = known_player(request), request.GET.get("zone", "")
    return days.today_in(named if named in zones.known_zones() else player.time_zone if player else "UTC")


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RefusedError(refusals.NO_SUCH_DATE) from None


def _own_attempt(request: HttpRequest, match_id: str) -> Attempt:
    player = known_player(request)
    attempt = player.daily_attempts.filter(match=int(match_id)).first() if player else None
    if attempt is None:
        raise RefusedError(refusals.NOT_YOURS)
    return attempt


def _player_about_to_play(request: HttpRequest) -> Player:
    """The form brings the device's zone, since a first game comes before any page has reported it."""
    rates.charge(limits.NEW_GAMES, request)
    player = acting_player(request)
    if (zone := request.POST.get("zone", "")) in zones.known_zones():
        zones.move_to(player, zone)
    return player


def _go_to(attempt: Attempt) -> HttpResponse:
    return redirect((attempt.playing and attempts.table_of(attempt)) or attempt)
