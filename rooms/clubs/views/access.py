"""From an address to its club, and from a refusal to a page that explains it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from limits import RateLimitItem

from accounts.guests import known_player
from accounts.models import Player
from accounts.privacy import private_page
from rooms import limits as rates
from rooms.clubs import limits, refusals
from rooms.clubs.models import Club, FormerCode, Member, Season
from rooms.clubs.services import clubs, standings
from rooms.common.error_pages import explaining
from rooms.refusals import TOO_FAST, TOO_MANY_CODES, RoomRefusedError

View = Callable[..., HttpResponse]

_STATUSES = (
    (refusals.UNKNOWN, 404),
    (refusals.NOT_FOUND, 404),
    (refusals.REPLACED, 410),
    (refusals.CLOSED, 410),
    (refusals.REMOVED, 403),
    (refusals.MEMBERS_ONLY, 403),
    (refusals.ADMINS_ONLY, 403),
    (refusals.NOT_YOUR_RESULT, 403),
    (TOO_FAST, 429),
    (TOO_MANY_CODES, 429),
)


def status_of(refusal: RoomRefusedError) -> int:
    return next((status for reason, status in _STATUSES if reason is refusal.reason), 400)


def _refused(request: HttpRequest, refusal: RoomRefusedError) -> HttpResponse:
    return render(request, "rooms/refused.html", {"message": refusal.message}, status=status_of(refusal))


def explained(view: View) -> View:
    return private_page(explaining(view, _refused))


def for_members(view: View) -> View:
    """The view is given the visitor's `Member` in place of the club's code."""

    @explained
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        club, me = club_with(request, code)
        if me is None:
            if request.method == "POST" or getattr(request, "htmx", False):
                raise RoomRefusedError(refusals.MEMBERS_ONLY)
            return redirect(club)
        try:
            if request.method == "POST":
                spend(limits.CHANGES, me.player_id)
            return view(request, me, **arguments)
        except RoomRefusedError as refusal:
            context = {"refusal": refusal.message}
            return page(request, me, "refused", context, status=status_of(refusal))

    return guarded


def club_with(request: HttpRequest, code: str) -> tuple[Club, Member | None]:
    """With the visitor's member, or None for someone who may join."""
    former = FormerCode.objects.filter(code=code.upper()).values("club")
    club = Club.objects.filter(Q(code=code.upper()) | Q(pk__in=former)).first()
    player, address = known_player(request), rates.address_of(request)
    me = club.members.filter(player=player).first() if club and player else None
    if club and me and me.is_active:
        return club, me
    # Past the limit even a right code is refused, or guessing could go on.
    if rates.exhausted(rates.WRONG_CODES, address):
        raise RoomRefusedError(TOO_MANY_CODES)
    if club is None:
        rates.spend(rates.WRONG_CODES, address)
        raise RoomRefusedError(refusals.UNKNOWN)
    if me and me.status == Member.Status.REMOVED:
        raise RoomRefusedError(refusals.REMOVED)
    if club.code != code.upper():
        raise RoomRefusedError(refusals.REPLACED)
    if club.closed:
        raise RoomRefusedError(refusals.CLOSED)
    return club, None


def player_of(me: Member) -> Player:
    assert me.player is not None
    return me.player


def spend(limit: RateLimitItem, who: object) -> None:
    if not rates.spend(limit, who):
        raise RoomRefusedError(TOO_FAST)


def number_in(request: HttpRequest, name: str) -> int:
    """-1 unless the form gave a number that could be an id."""
    text = (request.POST if request.method == "POST" else request.GET).get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1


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
