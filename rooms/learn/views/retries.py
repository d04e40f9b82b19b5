"""“Try it again” at a reviewed decision, and “Your mistakes”, which serves the wrong ones over days."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import Struct

from accounts.guests import known_player
from accounts.models import Player
from accounts.privacy import private_page
from games.runtime.worker_views import is_too_late, run_in_worker
from games.runtime.workers import BusyError
from games.state.table import Chair
from games.study.positions import Position, position_before
from games.study.review import Decision
from games.table.remarks import Remark
from rooms.common import rates, workers
from rooms.common.refusals import RefusedError
from rooms.learn import limits, refusals
from rooms.learn.models import Mistake
from rooms.learn.screens import exercises
from rooms.learn.screens.exercises import Marked
from rooms.learn.services import archive, background_reviews, mistake_queue


class _Retry(Struct, frozen=True):
    player: Player
    position: Position
    chairs: tuple[Chair, ...]
    #: The call as it was made in the match.
    remark: Remark
    match_id: int

    @property
    def decision(self) -> Decision:
        return self.remark.decision


@run_in_worker(workers.pages)
@require_safe
@private_page
def retry(request: HttpRequest, match_id: int, number: int, event: int) -> HttpResponse:
    return _page(request, _open(request, match_id, number, event), None, {})


@run_in_worker(workers.long_work)
@require_safe
@private_page
def retry_answer(request: HttpRequest, match_id: int, number: int, event: int) -> HttpResponse:
    found = _open(request, match_id, number, event)
    return _answered(request, found, {}, lambda marked: _page(request, found, marked, {}))


@require_safe
@private_page
def mistakes(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return render(request, "learn/mistakes.html")
    own, due = mistake_queue.mistakes_of(player), mistake_queue.due(player)
    later = own.filter(right_in_a_row__lt=mistake_queue.LEARNT, due_on__gt=mistake_queue.today_for(player))
    if unreviewed := mistake_queue.unreviewed().filter(player=player).count():
        # A new version of the review, or an upgrade, leaves matches in line that no match's end asked for.
        background_reviews.ask_for_reviews()
    context = {
        "player": player,
        "first": due.first(),
        "due": due.count(),
        "later": later.count(),
        "next_day": later.aggregate(day=Min("due_on"))["day"],
        "learnt": own.filter(right_in_a_row__gte=mistake_queue.LEARNT).count(),
        "unreviewed": unreviewed,
        "latest": mistake_queue.unreviewed().filter(player=player).first(),
        "reviewed": player.studied_matches.count() > unreviewed,
    }
    return render(request, "learn/mistakes.html", context)


@run_in_worker(workers.pages)
@require_safe
@private_page
def mistake(request: HttpRequest, mistake_id: int) -> HttpResponse:
    row, found = _open_mistake(request, mistake_id)
    return _page(request, found, None, _progress(found.player, row))


@run_in_worker(workers.long_work)
@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def mistake_answer(request: HttpRequest, mistake_id: int) -> HttpResponse:
    """A POST records the answer, and leads to the GET that shows it."""
    row, found = _open_mistake(request, mistake_id)
    context = _progress(found.player, row)

    def record(marked: Marked) -> HttpResponse:
        if is_too_late(request):
            raise BusyError
        mistake_queue.record_answer(found.player, row, right=marked.right)
        return redirect(f"{request.path}?{urlencode({'call': marked.words})}#outcome")

    if request.method == "POST":
        return _answered(request, found, context, record)
    return _answered(request, found, context, lambda marked: _page(request, found, marked, context))


def _open(request: HttpRequest, match_id: int, number: int, event: int) -> _Retry:
    """Only what the match's review would show this player."""
    found, player = archive.visit(request, match_id)
    rates.charge(limits.RETRIES, player.pk)
    played = found.hand(number)
    seat = played.seat_of(player.pk)
    reviews = found.reviews({number: seat}).values() if found.ended and seat is not None else ()
    decision = next((one for review in reviews for one in review.decisions if one.event == event), None)
    if decision is None:
        raise RefusedError(refusals.NOT_REVIEWED)
    remark = Remark(number, reverse("replay", args=[match_id, number]), decision)
    return _Retry(player, position_before(played, decision), found.chairs(played), remark, match_id)


def _open_mistake(request: HttpRequest, mistake_id: int) -> tuple[Mistake, _Retry]:
    player = known_player(request)
    row = (
        mistake_queue.mistakes_of(player).filter(pk=mistake_id).select_related("studied").first()
        if player
        else None
    )
    if row is None:
        raise RefusedError(refusals.NOT_YOUR_MISTAKE)
    return row, _open(request, row.studied.match_id, row.hand_number, row.event)


def _progress(player: Player, row: Mistake) -> dict[str, Any]:
    due = mistake_queue.due(player)
    return {
        "mistake": row,
        "due": due.count(),
        "next": due.exclude(pk=row.pk).first(),
        "is_learnt": row.right_in_a_row >= mistake_queue.LEARNT,
        "days": max((row.due_on - mistake_queue.today_for(player)).days, 0) if row.due_on else 0,
    }


def _answered(
    request: HttpRequest, found: _Retry, context: dict[str, Any], respond: Callable[[Marked], HttpResponse]
) -> HttpResponse:
    """An answer that cannot be given asks the question again, and says why."""
    try:
        given = exercises.read_answer(
            found.position, request.POST if request.method == "POST" else request.GET
        )
    except RefusedError as refusal:
        return _page(request, found, None, context | {"refusal": refusal}, refusal.status)
    return respond(exercises.mark(found.position, given, found.decision))


def _page(
    request: HttpRequest, found: _Retry, marked: Marked | None, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    place = [found.match_id, found.remark.hand_number, found.decision.event]
    shown = exercises.context_for(found.position, found.chairs) | {"place": place, "marked": marked}
    if marked:
        shown["original"] = found.remark
    template = "learn/mistake.html" if "mistake" in context else "learn/retry.html"
    return render(request, template, shown | context, status=status)
