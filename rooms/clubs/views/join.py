"""A player's clubs, founding one, and the way into one."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import acting_player, known_player
from accounts.privacy import private_page
from accounts.profile import save_face
from accounts.text import one_line
from rooms import limits as room_limits
from rooms.clubs import limits
from rooms.clubs.models import Club, FormerCode
from rooms.clubs.screens.overview import clubs_of, last_visited_by
from rooms.clubs.services import claims, clubs, members, names, tables
from rooms.clubs.services.names import NameTakenError
from rooms.clubs.views.access import club_with
from rooms.common import codes, pasted_links, polling, rates
from rooms.common.names import checked_name, member_name
from rooms.common.refusals import RefusedError, status_of
from rooms.models import Room


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def index(request: HttpRequest) -> HttpResponse:
    player, problem = known_player(request), None
    club_name, name = (
        request.POST.get("club_name", ""),
        request.POST.get("name", player.name if player else ""),
    )
    if request.method == "POST":
        try:
            # Checked first, so that a slip makes no player.
            checked = names.club_name(club_name), checked_name(name)
            rates.charge(limits.NEW_CLUBS, request)
            save_face(request, founder := acting_player(request))
            return redirect(clubs.found(founder, *checked))
        except RefusedError as refusal:
            problem = refusal
    context = {"clubs": clubs_of(player), "club_name": club_name, "name": name, "refusal": problem}
    return render(request, "clubs/index.html", context, status=status_of(problem))


@require_safe
@private_page
def mine(request: HttpRequest) -> HttpResponse:
    """The navigation's link: the club last visited. As a redirect, it costs other pages no query."""
    player = known_player(request)
    me = last_visited_by(player) if player else None
    return redirect(me.club if me else "clubs")


def resolve_code(request: HttpRequest, typed: str) -> str | None:
    """The club whose code is in the home page's field, unless an open room's is there too."""
    readings = [] if pasted_links.page_in(typed) else codes.find_codes(typed)
    if readings and not rates.exhausted(room_limits.WRONG_CODES, request):
        current, former = (
            model.objects.filter(code__in=readings).values_list("code") for model in (Club, FormerCode)
        )
        found = sorted((code for (code,) in current.union(former)), key=readings.index)
        if found and not Room.objects.open().filter(code__in=readings).exists():
            for _wrong in readings[1:]:
                rates.spend(room_limits.WRONG_CODES, request)
            return reverse("club", args=[found[0]])
    return None


@require_POST
@private_page
def join(request: HttpRequest, code: str) -> HttpResponse:
    club, me = club_with(request, code)
    typed = request.POST.get("name", "")
    try:
        if me is None:
            name = member_name(typed)
            rates.charge(limits.JOINS, request)
            holder = names.holder_of(club, name) if "claim" in request.POST else None
            player = acting_player(request)
            if holder and holder.player_id != player.pk:
                claims.ask(club.pk, player, holder.pk)
            else:
                members.join(club.pk, player, name)
                save_face(request, player)
                tables.tell_tables(club)
    except RefusedError as refusal:
        return join_page(request, club, typed, refusal)
    return redirect(club)


@require_POST
@private_page
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    club, player = club_with(request, code)[0], known_player(request)
    if player:
        with suppress(RefusedError):
            claims.withdraw(club.pk, player.pk)
    return redirect(club)


def join_page(
    request: HttpRequest, club: Club, typed: str | None = None, refusal: RefusedError | None = None
) -> HttpResponse:
    """All that someone who has not joined sees of a club."""
    player = known_player(request)
    claim = claims.claims_in(club).filter(player=player).first() if player else None
    revision = polling.digest(
        claim and (claim.pk, claim.refused, claim.due_at, claim.approvers.count(), claim.member.admin)
    )
    if getattr(request, "htmx", False):
        return polling.answer(request, revision)
    if typed is None and player:
        former = club.members.filter(player=player).first()
        typed = former.name if former else one_line(player.name)
    context = {"club": club, "name": typed or "", "refusal": refusal, "claim": claim, "revision": revision}
    if isinstance(refusal, NameTakenError):
        context["namesake"] = refusal.holder.shown
    return render(request, "clubs/join.html", context, status=status_of(refusal))
