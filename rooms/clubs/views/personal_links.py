"""Making a member's personal link, and opening one."""

import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import acting_player, known_player
from accounts.links import digest_of
from accounts.privacy import private_page
from accounts.profile import save_face
from accounts.text import isolated
from rooms.clubs import limits
from rooms.clubs.models import Member
from rooms.clubs.services import personal_links
from rooms.clubs.views.access import for_members, player_of, tell
from rooms.common import pasted_links, rates
from rooms.common.invitations import Invitation

#: The server keeps only a hash, so the maker's browser keeps the secret, for that member's page alone.
COOKIE = "mus_member_link"
_PASTED = re.compile(rf"/link/member/([0-9a-f]{{1,{personal_links.SECRET_LENGTH}}})")


@require_POST
@for_members
def make(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    members_page = reverse("club-member", args=[me.club.code, member_id])
    if "cancel" in request.POST:
        personal_links.cancel(me.club_id, player_of(me).pk, member_id)
        tell(request, _("The link no longer works."))
        return redirect(members_page)
    response = redirect(f"{members_page}#personal-link")
    response.set_cookie(
        COOKIE,
        personal_links.make(me.club_id, player_of(me).pk, member_id),
        max_age=limits.LINK_LIFETIME,
        path=members_page,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def link_context(request: HttpRequest, me: Member, member: Member) -> dict[str, Any]:
    """For an admin: the member's working link, and its `invitation` if this browser made it."""
    link = personal_links.working(member).first() if me.admin else None
    context: dict[str, Any] = {"link": link, "link_days": limits.LINK_LIFETIME.days}
    secret = request.COOKIES.get(COOKIE, "")
    if link and link.digest == digest_of(secret):
        text = _(
            "%(name)s, this is your own link to the Mus club “%(club)s”. It works once: do not pass it on."
        )
        context["invitation"] = Invitation(
            request.build_absolute_uri(reverse("member-link", args=[secret])),
            text % {"name": member.shown, "club": isolated(me.club.name)},
        )
    return context


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def use(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening it only asks, since chat apps open links to preview them."""
    link, player = personal_links.with_secret(secret), known_player(request)
    club, player_id = link.member.club, player.pk if player else None
    if personal_links.is_held_by(link, player_id):
        return redirect(club)
    own = personal_links.require_usable(link, player_id)
    if request.method != "POST":
        return render(request, "clubs/personal_link.html", {"club": club, "link": link, "own": own})
    rates.charge(limits.JOINS, request)
    player = acting_player(request)
    personal_links.use(secret, player.pk)
    save_face(request, player)
    tell(request, _("You are %(name)s in this club.") % {"name": link.member.shown})
    return redirect(club)


def resolve_link(_request: HttpRequest, typed: str) -> str | None:
    """A personal link in the home page's field, since an installed app has no address bar."""
    found = _PASTED.search(pasted_links.readable(typed).lower())
    return reverse("member-link", args=[found[1]]) if found else None
