"""Playing on another device, through the private link."""

from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts import links, notices
from accounts.guests import acting_player, known_player
from accounts.models import Player
from accounts.notices import Notice
from accounts.privacy import private_page
from games.jobs import runner
from mus_site.personal_data.erasure import begin_erasing
from mus_site.personal_data.merge import begin_merging, merging
from mus_site.personal_data.summary import summary_of
from rooms.common import pasted_links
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
    owner, here = links.owner_of(secret), known_player(request)
    if owner is None:
        return render(request, "accounts/dead_link.html", status=404)
    other = here if here and here != owner and not here.is_staff else None
    theirs = summary_of(other) if other else None
    must_choose = theirs is not None and bool(theirs.holdings)
    choice = request.POST.get("choice")
    if not confirmed or (must_choose and choice not in ("combine", "switch")):
        context = {"owner": summary_of(owner), "here": theirs if must_choose else None, "same": here == owner}
        return render(request, "accounts/link.html", context | {"pasted": request.POST.get("code")})
    if other:
        _settle(other, owner, choice if must_choose else None)
    # Signing in changes the CSRF token, which the same player's open forms still need.
    if here != owner:
        login(request, owner)
    notices.leave(request, Notice.LINKED)
    response = redirect("combining" if runner.pending(merging, owner.pk).exists() else "profile")
    links.remember(response, secret)
    return response


def _settle(other: Player, owner: Player, choice: str | None) -> None:
    """A player with a private link of their own lives on, unless they ask to be combined."""
    if choice == "combine" or (choice is None and not other.link_digest):
        job = begin_merging(other, owner)
    else:
        job = None if other.link_digest else begin_erasing(other)
    if job:
        runner.run_if_small(job)


def _show_link(secret: str | None) -> HttpResponse:
    response = redirect(f"{reverse('profile')}#devices")
    if secret:
        links.remember(response, secret)
    return response
