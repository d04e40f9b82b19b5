"""Playing on another device, through the private link."""

from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts import links, notices
from accounts.guests import acting_player, known_player
from accounts.notices import Notice
from accounts.privacy import private_page
from mus_site.personal_data.sign_in import sign_in
from rooms.common import pasted_links
from rooms.notifications import this_device
from rooms.realtime.channel_layer import announce_change


@require_POST
def create_link(request: HttpRequest) -> HttpResponse:
    player = acting_player(request)
    return _show_link(None if player.is_staff else links.create(player))


@require_POST
def replace_link(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None or player.is_staff:
        return _show_link(None)
    secret = links.replace(player)
    update_session_auth_hash(request, player)
    this_device.sign_out_the_others(request, player.pk)
    # Each room then closes the sockets that were opened before now.
    for room_id in player.memberships.values_list("room", flat=True):
        announce_change(room_id)
    notices.leave(request, Notice.REPLACED)
    return _show_link(secret)


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def use_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Chat apps and scanners fetch links, so a GET only asks."""
    return _sign_in(request, secret, confirmed=request.method == "POST")


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def use_pasted_link(request: HttpRequest) -> HttpResponse:
    """The same for a link put in the code field, whose secret stays in the requests' bodies."""
    secret = pasted_links.secret_in(request.POST.get("code", ""))
    if secret is None:
        return redirect("home")
    return _sign_in(request, secret, confirmed="confirmed" in request.POST)


def _sign_in(request: HttpRequest, secret: str, *, confirmed: bool) -> HttpResponse:
    owner = links.owner_of(secret)
    if owner is None:
        return render(request, "accounts/dead_link.html", status=404)
    return sign_in(
        request,
        owner,
        confirmed=confirmed,
        then=lambda response: links.remember(response, secret),
        by_link=True,
        pasted=request.POST.get("code"),
    )


def _show_link(secret: str | None) -> HttpResponse:
    response = redirect(f"{reverse('profile')}#private-link")
    if secret:
        links.remember(response, secret)
    return response
