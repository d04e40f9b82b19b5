"""A match's page: its review, its hands and its download."""

import json
from collections import Counter
from time import monotonic
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.models import Share
from games.reviews import save_review
from games.runtime.worker_views import run_in_worker
from games.runtime.workers import BusyError
from games.study.played import STUDIED_MUS_ROUNDS
from games.study.review import HandReview, Verdict, key_moments, review_hand, swing
from games.table.remarks import VERDICTS, Remark, percent
from rooms.common import rates, workers
from rooms.common.refusals import RefusedError
from rooms.learn import limits, refusals
from rooms.learn.screens import chart, links, summary
from rooms.learn.services import archive, mistake_queue
from rooms.learn.services.archive import Archive
from rooms.learn.views.numbers import whole_number

#: A request starts no further hand after this long, so that the page shows each as it arrives.
SECONDS_A_REQUEST = 0.25
_MOST_HANDS = 1_000_000


@run_in_worker(workers.pages)
@require_safe
@never_cache
def review(request: HttpRequest, match_id: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    seats, own_links = found.seats_of(player), links.links_of(request, found, player)
    overview = _overview(found, seats)
    context: dict[str, Any] = {
        "match": found.match,
        "summary": overview,
        "room": archive.table_of(found.match, player),
        "took_part": bool(seats) and found.can_be_shared,
        "daily": found.day is not None,
        "links_are_held_back": found.links_are_held_back,
        "link": own_links.pop(Share.WHOLE_MATCH, None),
        "hand_links": own_links.items(),
    }
    if found.ended and seats:
        stored = found.reviews(seats)
        if len(stored) == len(seats):
            mistake_queue.remember(found, player.pk, stored)
        context |= _findings(found, seats, stored, overview)
    return render(request, "learn/review.html", context)


def _still_waiting(request: HttpRequest) -> HttpResponse:
    """The page keeps what it shows, and asks again in a few seconds."""
    return HttpResponse(status=204)


@run_in_worker(workers.long_work, _still_waiting)
@require_safe
@never_cache
def progress(request: HttpRequest, match_id: int) -> HttpResponse:
    """Reviews another hand or two, and sends those from number `from` on. The page asks until it has all.

    A page that names no hand is sent the progress alone, and then loads afresh.
    """
    found, player = archive.visit(request, match_id)
    first = whole_number(request.GET["from"], _MOST_HANDS) if "from" in request.GET else None
    seats = found.seats_of(player) if found.ended else {}
    stored = found.reviews(seats)
    waiting = [number for number in seats if number not in stored]
    deadline, busy = monotonic() + SECONDS_A_REQUEST, False
    while waiting and not busy and monotonic() < deadline:
        if _review_and_store(found, waiting[0], seats[waiting[0]], player):
            del waiting[0]
        else:
            busy = True
    stored = found.reviews(seats)
    if seats and not waiting:
        mistake_queue.remember(found, player.pk, stored)
    if not seats or (first is None and not waiting):
        return HttpResponseClientRefresh()
    context = {"match": found.match, "busy": busy}
    if first is None:
        counts = {"done": len(seats) - len(waiting), "total": len(seats)}
        return render(request, "learn/_progress.html", context | counts)
    findings = _findings(found, seats, stored, _overview(found, seats))
    arrived = [hand for hand in findings["reviewed"] if hand["line"].number >= first and not hand["waiting"]]
    return render(request, "learn/_arrivals.html", context | findings | {"arrived": arrived})


@run_in_worker(workers.pages)
@require_safe
@never_cache
def download(request: HttpRequest, match_id: int) -> HttpResponse:
    found, _player = archive.visit(request, match_id)
    if not found.ended:
        raise RefusedError(refusals.NOT_OVER)
    lines = "".join(json.dumps(found.record_of(played)) + "\n" for played in found.hands.values())
    disposition = f'attachment; filename="mus-match-{match_id}.jsonl"'
    return HttpResponse(lines, "application/jsonl", headers={"Content-Disposition": disposition})


def _review_and_store(found: Archive, number: int, seat: int, player: Player) -> bool:
    if not rates.spend(limits.REVIEWED_HANDS, player.pk):
        return False
    try:
        findings = workers.long_work.run(review_hand, found.hands[number], seat)
    except BusyError:
        return False
    save_review(found.match.pk, number, seat, findings)
    return True


def _overview(found: Archive, seats: dict[int, int]) -> summary.Summary:
    return summary.summarise(found, seats, lambda number: reverse("replay", args=[found.match.pk, number]))


def _findings(
    found: Archive, seats: dict[int, int], stored: dict[int, HandReview], overview: summary.Summary
) -> dict[str, Any]:
    """The chart needs only the scores, so it is whole from the start. The key moments need every hand."""
    reviews = {
        number: stored.get(number) or swing(found.hands[number], seat) for number, seat in seats.items()
    }
    waiting = [number for number in seats if number not in stored]
    lines = {line.number: line for line in overview.hands}
    chosen = [] if waiting else key_moments(reviews.items())
    moments = [Remark(number, lines[number].address, one) for number, one in chosen]
    verdicts = Counter(decision.verdict for one in reviews.values() for decision in one.decisions)
    return {
        "done": len(stored),
        "total": len(seats),
        "next_hand": min(waiting, default=None),
        "strokes": chart.strokes(found.hands, reviews, {moment.hand_number for moment in moments}),
        "axis": [(f"{1 - chance:.0%}", percent(chance)) for chance in (1, 0.5, 0)],
        "moments": moments,
        "verdicts": [(one, VERDICTS[one], verdicts[one]) for one in Verdict if verdicts[one]],
        "reviewed": [
            _reviewed(line, reviews.get(line.number))
            | {"waiting": line.number in waiting}
            | {"rounds_shown": STUDIED_MUS_ROUNDS if found.hands[line.number].rounds_skipped else 0}
            for line in overview.hands
        ],
    }


def _reviewed(line: summary.HandLine, found: HandReview | None) -> dict[str, Any]:
    if found is None:
        return {"line": line}
    return {
        "line": line,
        "before": percent(found.before),
        "after": percent(found.after),
        "remarks": [Remark(line.number, line.address, one) for one in found.decisions],
        "has_mistake": any(one.verdict is Verdict.MISTAKE for one in found.decisions),
    }
