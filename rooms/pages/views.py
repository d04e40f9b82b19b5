from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import acting_player, known_player
from accounts.profile import save_face
from accounts.text import one_line
from games.state.table import Setup
from rooms import limits, refusals, screens
from rooms.common import polling, rates
from rooms.common.ids import number_in
from rooms.common.invitations import Invitation
from rooms.common.names import checked_name
from rooms.common.refusals import RefusedError
from rooms.models import Member, Room
from rooms.pages import overview
from rooms.pages.find_room import room_with as _room
from rooms.realtime.channel_layer import announce_change
from rooms.screens.join_page import club_offer, join_page
from rooms.screens.room_names import title_of
from rooms.services import chat, claims, lobby, matches, membership
from rooms.state.snapshot import snapshot_of
from rooms.state.sponsors import SponsorName, sponsor_of
from rooms.terms.forms import SetupForm
from rooms.terms.setup import remember_setup, remembered_setup

_INVITATION = _("Come and play Mus with me! No sign-up. Code %(code)s:")


@require_POST
def play_computer(request: HttpRequest) -> HttpResponse:
    setup, player = _chosen_setup(request), acting_player(request)
    at_stake = membership.match_at_stake(player)
    # Pages say which match may be given up, so that an old tab's yes cannot cost a later one.
    if at_stake and request.POST.get("give_up") != str(at_stake.match_id):
        return render(request, "rooms/give_up.html", {"table": overview.summary_of(at_stake, player)})
    return redirect(_announced(membership.play_computer(player, setup.solo)))


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    found, player = _room(request, code), known_player(request)
    rates.charge(limits.NEW_ROOMS, request)
    # From an old tab it may be too late, and the room's own page says why.
    with suppress(RefusedError):
        matches.ask_for_rematch(found.pk, player.pk if player else 0)
    return redirect(_announced(found))


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    setup = _chosen_setup(request)
    return redirect(membership.open_room(acting_player(request), setup))


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    found, player = _room(request, code), known_player(request)
    if code != found.code:
        return redirect(found)
    snapshot = snapshot_of(found)
    if player is None or player.pk not in snapshot.attendees:
        return _join_page(request, found, one_line(player.name) if player else "")
    if getattr(request, "htmx", False):
        return HttpResponseClientRefresh()
    sponsor_name = snapshot.sponsor.name if snapshot.sponsor else ""
    message = " · ".join(filter(None, (sponsor_name, _INVITATION % {"code": found.code})))
    context = {
        "room": found,
        "room_title": title_of(snapshot, player.pk),
        "sponsor_name": sponsor_name,
        "booked": snapshot.booked,
        "invitation": None if found.solo else Invitation.to(found, request, message),
        "screen": (screen := screens.screen_for(snapshot, player.pk)),
        "regions": screen.regions,
        "senas": screens.SENA_PANEL,
        "phrases": chat.PHRASES,
        "emoji": chat.EMOJI,
        "player": player,
    }
    return render(request, "rooms/room.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    found, typed_name = _room(request, code), request.POST.get("name", "")
    rates.charge(limits.JOINS, request)
    try:
        name = checked_name(typed_name)
        player = acting_player(request)
        if (seat := request.POST.get("claim", "")) in ("0", "1", "2", "3"):
            claims.claim(found.pk, player.pk, int(seat))
        elif "claim_person" in request.POST:
            claims.claim_person(found.pk, player.pk, number_in(request, "claim_person"))
        elif name != request.POST.get("not_a_member") and (
            namesake := _club_namesake(found, player.pk, name)
        ):
            return _join_page(request, found, name, namesake=namesake)
        else:
            save_face(request, player)
            watch, wait, against = (button in request.POST for button in ("watch", "wait", "against"))
            membership.join(found.pk, player, watch=watch, wait=wait or against, against=against)
    except RefusedError as refusal:
        return _join_page(request, found, typed_name, refusal)
    if name:
        lobby.rename(player.pk, name)
    return redirect(_announced(found))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    # Whoever leaves a room that has closed, or leaves it twice, is out of it as they wished.
    with suppress(RefusedError):
        found, player = _room(request, code), known_player(request)
        if player:
            was_inside = found.members.filter(player=player, status=Member.Status.INSIDE).exists()
            membership.leave(found.pk, player.pk)
            announce_change(found.pk)
            if was_inside and (sponsor := sponsor_of(found)) and sponsor.booking:
                return redirect(sponsor.address)
    return redirect("home")


def _join_page(
    request: HttpRequest,
    found: Room,
    name: str,
    refusal: RefusedError | None = None,
    namesake: SponsorName | None = None,
) -> HttpResponse:
    player = known_player(request)
    if found.solo:
        raise RefusedError(refusals.PRIVATE)
    member = found.members.filter(player=player).first() if player else None
    if member and member.status == Member.Status.REMOVED:
        raise RefusedError(refusals.REMOVED)
    known = snapshot_of(found).without_secrets()
    if player and known.sponsor and player.pk in known.sponsor.barred:
        raise RefusedError(refusals.BARRED)
    put_out = bool(member and member.status == Member.Status.OUTSIDE and not member.claim_answer)
    door = join_page(known, player.pk if player else None, put_out=put_out)
    context = {
        "room": found,
        "door": door,
        "revision": polling.digest(door),
        "name": name,
        "refusal": refusal,
        "namesake": namesake,
    }
    context["claim_answer"] = member.claim_answer if member and not refusal else ""
    if not getattr(request, "htmx", False):
        return render(request, "rooms/invitation.html", context, status=400 if refusal else 200)
    return polling.answer(
        request, context["revision"], lambda: render(request, "rooms/_join_page.html", context)
    )


def _club_namesake(found: Room, player_id: int, name: str) -> SponsorName | None:
    """The member of the table's club whom a guest with this name may be."""
    offer = club_offer(snapshot_of(found), player_id) if found.sponsored else None
    return offer.named(name) if offer else None


def _chosen_setup(request: HttpRequest) -> Setup:
    form = SetupForm(request.POST)
    if not form.is_valid():
        raise RefusedError(refusals.BAD_SETUP, cause=form.causes)
    rates.charge(limits.NEW_ROOMS, request)
    player = acting_player(request)
    setup = form.applied_to(remembered_setup(player))
    remember_setup(player.pk, setup)
    return setup


def _announced(changed: Room) -> Room:
    announce_change(changed.pk)
    return changed
