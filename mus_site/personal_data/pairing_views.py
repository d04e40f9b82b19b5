"""Both sides of pairing: the device that shows the code, and the new one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import pairing
from accounts.guests import acting_player, known_player
from accounts.models import Pairing
from accounts.privacy import private_page
from accounts.qr import qr_code
from mus_site.personal_data import limits, refusals
from mus_site.personal_data.sign_in import sign_in, ways_in
from rooms.common import pasted_links, polling, rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def show_code(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        owner = acting_player(request)
        if owner.is_staff:
            raise RefusedError(refusals.OPERATOR)
        rates.charge(limits.NEW_PAIRINGS, owner.pk)
        pairing.begin(owner)
        return redirect("pairing")
    player = known_player(request)
    shown = pairing.current().filter(player=player).first() if player else None
    if getattr(request, "htmx", False):
        return polling.answer(request, _revision(shown))
    context: dict[str, object] = {"pairing": shown, "revision": _revision(shown)}
    if shown and not shown.asker:
        context["qr"] = qr_code(request.build_absolute_uri(reverse("pairing-link", args=[shown.code])))
    return render(request, "accounts/pairing.html", context)


@require_POST
@private_page
def answer(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player and "approve" in request.POST:
        pairing.approve(player, number_in(request, "approve"))
        return redirect("pairing")
    if player:
        pairing.cancel(player)
    return redirect("profile")


@require_safe
@private_page
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """Scanners fetch links, so this only asks. It looks nothing up, so it tells a guesser nothing."""
    return render(request, "accounts/pairing_link.html", {"code": code})


@require_POST
@private_page
def enter_code(request: HttpRequest) -> HttpResponse:
    code, player = pasted_links.pairing_code_in(request.POST.get("code", "")), known_player(request)
    if player and pairing.current().filter(player=player, code=code).exists():
        return ways_in(request, RefusedError(refusals.OWN_CODE))
    # Past the limit even a right code is refused, or guessing could go on.
    if rates.exhausted(limits.WRONG_PAIRING_CODES, request):
        return ways_in(request, RefusedError(refusals.TOO_MANY_CODES))
    if not (code and pairing.ask(request, code)):
        rates.spend(limits.WRONG_PAIRING_CODES, request)
        return ways_in(request, RefusedError(refusals.DEAD_CODE))
    return redirect("await-pairing")


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def await_answer(request: HttpRequest) -> HttpResponse:
    """Says nothing of the player until they have let this browser in."""
    asked = pairing.asked_by(request)
    if getattr(request, "htmx", False):
        return polling.answer(request, _revision(asked))
    if asked is None:
        return ways_in(request, RefusedError(refusals.NOT_LET_IN))
    if not asked.approved:
        return render(request, "accounts/pairing_wait.html", {"pairing": asked, "revision": _revision(asked)})
    return sign_in(
        request,
        asked.player,
        confirmed=request.method == "POST",
        then=lambda response: Pairing.objects.filter(pk=asked.pk).update(asker=Pairing.SPENT),
    )


def _revision(shown: Pairing | None) -> str:
    return polling.digest(shown and (shown.pk, bool(shown.asker), shown.approved))
