"""Creating, opening and revoking share links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_player
from games.models import Share
from games.runtime.worker_views import run_in_worker
from rooms.daily import secrecy
from rooms.daily.refusals import HELD_BACK
from rooms.learn import limits, workers
from rooms.learn.screens import links, summary
from rooms.learn.services import archive
from rooms.learn.views import replays
from rooms.learn.views.errors import UnavailableError, explains_refusals, spend


@run_in_worker(workers.pages)
@require_POST
@explains_refusals
def share(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    if not found.seats_of(player):
        raise UnavailableError(_("Only someone who has played a hand of this match can share it."), 403)
    if not found.can_be_shared:
        raise UnavailableError(
            _("This match cannot be shared by link: others may yet get the same cards."), 403
        )
    if number != Share.WHOLE_MATCH:
        found.hand(number)
    spend(limits.NEW_SHARES, player.pk)
    Share.objects.get_or_create(match=found.match, hand_number=number, creator=player)
    return _back(request, match_id, number)


@run_in_worker(workers.pages)
@require_POST
@explains_refusals
def revoke(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    found.match.shares.filter(hand_number=number, creator=player).delete()
    return _back(request, match_id, number)


@run_in_worker(workers.pages)
@require_safe
@never_cache
@explains_refusals
def shared(request: HttpRequest, token: str, number: int | None = None) -> HttpResponse:
    link = Share.objects.filter(token=token).select_related("match").first()
    if link is None or (number is not None and link.hand_number != Share.WHOLE_MATCH):
        raise UnavailableError(_("This link has been revoked, or was not copied whole."))
    if (day := secrecy.day_of(link.match)) and not secrecy.is_open_to(known_player(request), day):
        return render(request, "daily/refused.html", {"message": HELD_BACK, "day": day}, status=403)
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
