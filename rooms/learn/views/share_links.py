"""Creating, opening and revoking share links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_player
from games.models import Share
from games.runtime.worker_views import run_in_worker
from rooms.common import rates, workers
from rooms.common.error_pages import refusal_page
from rooms.common.refusals import RefusedError
from rooms.daily import secrecy
from rooms.daily.refusals import HELD_BACK
from rooms.learn import limits, refusals
from rooms.learn.screens import links, summary
from rooms.learn.services import archive
from rooms.learn.views import replays


@run_in_worker(workers.pages)
@require_POST
def share(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    if not found.seats_of(player):
        raise RefusedError(refusals.PLAYERS_SHARE)
    if not found.can_be_shared:
        raise RefusedError(refusals.NOT_SHAREABLE)
    if number != Share.WHOLE_MATCH:
        found.hand(number)
    rates.charge(limits.NEW_SHARES, player.pk)
    Share.objects.get_or_create(match=found.match, hand_number=number, creator=player)
    return _back(request, match_id, number)


@run_in_worker(workers.pages)
@require_POST
def revoke(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    found.match.shares.filter(hand_number=number, creator=player).delete()
    return _back(request, match_id, number)


@run_in_worker(workers.pages)
@require_safe
@never_cache
def shared(request: HttpRequest, token: str, number: int | None = None) -> HttpResponse:
    link = Share.objects.filter(token=token).select_related("match").first()
    if link is None or (number is not None and link.hand_number != Share.WHOLE_MATCH):
        raise RefusedError(refusals.REVOKED)
    if (day := secrecy.day_of(link.match)) and not secrecy.is_open_to(known_player(request), day):
        return refusal_page(request, RefusedError(HELD_BACK), "daily", day=day)
    found = archive.read(link.match)
    if number is not None or link.hand_number != Share.WHOLE_MATCH:
        return replays.shared_replay(request, link, found, link.hand_number or number or 0)
    context = {
        "summary": summary.summarise(found, {}, lambda hand: reverse("shared-hand", args=[token, hand])),
        "preview": links.preview(found, Share.WHOLE_MATCH),
    }
    return render(request, "learn/shared_match.html", context)


def _back(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    if number == Share.WHOLE_MATCH or "from_review" in request.POST:
        return redirect(reverse("review", args=[match_id]) + "#share")
    return redirect(reverse("replay", args=[match_id, number]) + replays.place_in(request) + "#sharing")
