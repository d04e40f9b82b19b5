"""From an address to its club and the visitor's member."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import known_player
from accounts.models import Player
from accounts.privacy import private_page
from rooms import limits as room_limits
from rooms.clubs import limits, refusals
from rooms.clubs.models import Club, FormerCode, Member, Season
from rooms.clubs.services import approvals, clubs, standings
from rooms.common import rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError
from rooms.refusals import TOO_MANY_CODES

View = Callable[..., HttpResponse]


def for_members(view: View) -> View:
    """The view is given the visitor's `Member` in place of the club's code."""

    @private_page
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        club, me = club_with(request, code)
        if me is None:
            if request.method == "POST" or getattr(request, "htmx", False):
                raise RefusedError(refusals.MEMBERS_ONLY)
            return redirect(club)
        try:
            if request.method == "POST":
                rates.charge(limits.CHANGES, me.player_id)
            return view(request, me, **arguments)
        except RefusedError as refusal:
            return page(request, me, "refused_member", {"refusal": refusal}, refusal.status)

    return guarded


def club_with(request: HttpRequest, code: str, *, even_closed: bool = False) -> tuple[Club, Member | None]:
    """With the visitor's member, or None for someone who may join."""
    former = FormerCode.objects.filter(code=code.upper()).values("club")
    club = Club.objects.filter(Q(code=code.upper()) | Q(pk__in=former)).first()
    if club:
        approvals.settle(club.pk)
    player = known_player(request)
    me = club.members.filter(player=player).first() if club and player else None
    if club and me and me.is_active:
        return club, me
    # Past the limit even a right code is refused, or guessing could go on.
    if rates.exhausted(room_limits.WRONG_CODES, request):
        raise RefusedError(TOO_MANY_CODES)
    if club is None:
        rates.spend(room_limits.WRONG_CODES, request)
        raise RefusedError(refusals.UNKNOWN)
    if me and me.status == Member.Status.REMOVED:
        raise RefusedError(refusals.REMOVED)
    if club.code != code.upper():
        raise RefusedError(refusals.REPLACED)
    if club.closed and not (even_closed or is_asking_for_an_admin(request, club)):
        raise RefusedError(refusals.CLOSED)
    return club, None


def is_asking_for_an_admin(request: HttpRequest, club: Club) -> bool:
    player = known_player(request)
    return player is not None and player.club_claims.filter(member__club=club, member__admin=True).exists()


def player_of(me: Member) -> Player:
    assert me.player is not None
    return me.player


def chosen_season(request: HttpRequest, club: Club) -> Season:
    """The current one, unless the address names another. Its standings are brought up to date."""
    named = (
        club.seasons.filter(number=number_in(request, "season")).first() if "season" in request.GET else None
    )
    season = named or clubs.current_season(club)
    standings.catch_up(season)
    return season


def page(
    request: HttpRequest, me: Member, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    return render(request, f"clubs/{name}.html", {"club": me.club, "me": me, **context}, status=status)


def tell(request: HttpRequest, news: str) -> None:
    """On the club's next page."""
    messages.success(request, news, extra_tags="club")
