"""Making, using and removing passkeys. static/js/passkeys.js fetches the options and posts the answer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from accounts import access, notices, passkeys, sessions
from accounts.access import Occasion
from accounts.guests import acting_player, known_player
from accounts.models import Player
from accounts.notices import Notice
from accounts.privacy import private_page
from mus_site.personal_data import limits, refusals
from mus_site.personal_data.sign_in import sign_in, ways_in
from rooms.common import rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError

#: In the session: the passkey that this browser has shown, while it chooses between combining and switching.
_SHOWN = "passkey_shown"


@require_POST
@private_page
def options(request: HttpRequest, *, creating: bool) -> HttpResponse:
    """A refusal is plain text, for the script to show."""
    try:
        if not passkeys.site_of(request):
            raise RefusedError(refusals.NO_PASSKEYS_HERE)
        rates.charge(limits.PASSKEY_CHALLENGES, request)
        if creating:
            answer = passkeys.creation_options(request, _with_room_for_one(acting_player(request)))
        else:
            answer = passkeys.request_options(request)
    except RefusedError as refusal:
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=refusal.status)
    return HttpResponse(answer, "application/json")


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    player, answer = known_player(request), request.POST.get("credential", "")
    if not (player and passkeys.register(request, _with_room_for_one(player), answer)):
        raise RefusedError(refusals.PASSKEY_NOT_MADE)
    notices.leave(request, Notice.PASSKEY_MADE)
    return _back(request)


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player and player.passkeys.filter(pk=number_in(request, "passkey")).delete()[0]:
        notices.leave(request, Notice.PASSKEY_REMOVED)
    return redirect("profile")


@require_POST
def decline(request: HttpRequest, occasion: Occasion) -> HttpResponse:
    if player := known_player(request):
        access.decline(player, occasion)
    return _back(request)


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def use(request: HttpRequest) -> HttpResponse:
    if "credential" in request.POST:
        request.session.pop(_SHOWN, None)
        if shown := passkeys.verify(request, request.POST["credential"]):
            sessions.remember(request, _SHOWN, shown.pk, passkeys.PATIENCE)
    passkey = passkeys.usable(request).filter(pk=sessions.recall(request, _SHOWN)).first()
    if passkey is None:
        return ways_in(request, RefusedError(refusals.PASSKEY_REFUSED) if request.method == "POST" else None)
    return sign_in(
        request,
        passkey.player,
        confirmed=request.method == "POST",
        then=lambda response: request.session.pop(_SHOWN, None),
    )


def _with_room_for_one(player: Player) -> Player:
    if player.is_staff:
        raise RefusedError(refusals.OPERATOR)
    if player.passkeys.count() >= passkeys.PER_PLAYER:
        raise RefusedError(refusals.TOO_MANY_PASSKEYS, limit=passkeys.PER_PLAYER)
    return player


def _back(request: HttpRequest) -> HttpResponse:
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return redirect(page if is_ours else reverse("profile"))
