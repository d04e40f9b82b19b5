"""A match's page: its review, its hands and its download."""

import json
from collections import Counter
from time import monotonic
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.models import Review, Share
from games.study.review import HandReview, Verdict, key_moments, review_hand
from mus_site.learn import analyst, archive, chart, limits, links, summary, wording
from mus_site.learn.archive import Archive
from mus_site.learn.pages import UnavailableError, explains_refusals
from rooms.limits import spend

#: A request starts no further hand after this long, so that the page can show its progress.
SECONDS_A_REQUEST = 1.0


@require_safe
@never_cache
@explains_refusals
def review(request: HttpRequest, match_id: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    seats, own_links = found.seats_of(player), links.links_of(request, found, player)
    overview = summary.summarise(found, seats, lambda number: reverse("replay", args=[match_id, number]))
    context: dict[str, Any] = {
        "match": found.match,
        "summary": overview,
        "room": archive.table_of(found.match, player),
        "took_part": bool(seats) and found.can_be_shared,
        "link": own_links.pop(Share.WHOLE_MATCH, None),
        "hand_links": own_links.values(),
    }
    if found.ended and seats:
        reviews = found.reviews(seats)
        context |= {"done": len(reviews), "total": len(seats)}
        if len(reviews) == len(seats):
            context |= _findings(found, reviews, overview)
    return render(request, "learn/review.html", context)


@require_safe
@never_cache
@explains_refusals
def progress(request: HttpRequest, match_id: int) -> HttpResponse:
    """Reviews a few more hands. The page asks again until all are stored, and then loads afresh."""
    found, player = archive.visit(request, match_id)
    seats = found.seats_of(player) if found.ended else {}
    stored = found.reviews(seats)
    waiting = [number for number in seats if number not in stored]
    deadline, busy = monotonic() + SECONDS_A_REQUEST, False
    while waiting and not busy and monotonic() < deadline:
        if _review_and_store(found, waiting[0], seats[waiting[0]], player):
            del waiting[0]
        else:
            busy = True
    if not waiting:
        return HttpResponseClientRefresh()
    context = {"match": found.match, "done": len(seats) - len(waiting), "total": len(seats), "busy": busy}
    return render(request, "learn/_progress.html", context)


@require_safe
@never_cache
@explains_refusals
def download(request: HttpRequest, match_id: int) -> HttpResponse:
    found, _player = archive.visit(request, match_id)
    if not found.ended:
        raise UnavailableError(_("A match can be downloaded once it is over."), 409)
    lines = "".join(json.dumps(found.record_of(played)) + "\n" for played in found.hands.values())
    disposition = f'attachment; filename="mus-match-{match_id}.jsonl"'
    return HttpResponse(lines, "application/jsonl", headers={"Content-Disposition": disposition})


def _review_and_store(found: Archive, number: int, seat: int, player: Player) -> bool:
    if not spend(limits.REVIEWED_HANDS, player.pk):
        return False
    try:
        findings = analyst.run(review_hand, found.hands[number], seat)
    except analyst.BusyError:
        return False
    hand = found.match.hands.only("pk").get(number=number)
    stored = {"findings": msgspec.to_builtins(findings)}
    Review.objects.update_or_create(hand=hand, seat=seat, defaults=stored)
    return True


def _findings(found: Archive, reviews: dict[int, HandReview], overview: summary.Summary) -> dict[str, Any]:
    lines = {line.number: line for line in overview.hands}
    moments = [
        wording.Remark(number, lines[number].address, one) for number, one in key_moments(reviews.items())
    ]
    verdicts = Counter(decision.verdict for one in reviews.values() for decision in one.decisions)
    return {
        "strokes": chart.strokes(found.hands, reviews, {moment.hand_number for moment in moments}),
        "axis": [(f"{1 - chance:.0%}", wording.percent(chance)) for chance in (1, 0.5, 0)],
        "moments": moments,
        "verdicts": [(one, wording.VERDICTS[one], verdicts[one]) for one in Verdict if verdicts[one]],
        "reviewed": [_reviewed(line, reviews.get(line.number)) for line in overview.hands],
    }


def _reviewed(line: summary.HandLine, found: HandReview | None) -> dict[str, Any]:
    if found is None:
        return {"line": line}
    return {
        "line": line,
        "before": wording.percent(found.before),
        "after": wording.percent(found.after),
        "remarks": [wording.Remark(line.number, line.address, one) for one in found.decisions],
        "has_mistake": any(one.verdict is Verdict.MISTAKE for one in found.decisions),
    }
