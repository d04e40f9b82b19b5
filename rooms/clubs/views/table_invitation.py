"""Joining a club, or asking for a name in it, by the link of one of its tables.

Its address has the table's code, so that the club's own link is not given away.
"""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import acting_player, known_player
from accounts.models import Player
from accounts.privacy import private_page
from accounts.profile import name_if_unnamed, save_face
from accounts.text import one_line
from rooms import refusals as room_refusals
from rooms.clubs import limits, refusals
from rooms.clubs.models import Club, Member
from rooms.clubs.services import claims, members, tables
from rooms.clubs.services.names import NameTakenError
from rooms.common import rates
from rooms.common.ids import number_in
from rooms.common.names import member_name
from rooms.common.refusals import RefusedError, status_of
from rooms.models import Member as RoomMember
from rooms.models import Room
from rooms.pages.find_room import room_with
from rooms.screens.join_page import ClubOffer, club_offer
from rooms.services import claims as room_claims
from rooms.services import lobby, membership
from rooms.state.room_view import RoomView
from rooms.state.snapshot import snapshot_of
from rooms.state.sponsors import SponsorName


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    room, player = room_with(request, code), known_player(request)
    club, known = Club.objects.filter(tables__room=room).first(), snapshot_of(room).without_secrets()
    if player and known.sponsor and player.pk in known.sponsor.barred:
        raise RefusedError(room_refusals.BARRED)
    if player and room.members.filter(player=player, status=RoomMember.Status.REMOVED).exists():
        raise RefusedError(room_refusals.REMOVED)
    if club is None or (offer := club_offer(known, player.pk if player else None)) is None:
        return redirect(room)
    typed, problem = request.POST.get("name", one_line(player.name) if player else ""), None
    if request.method == "POST":
        try:
            rates.charge(limits.JOINS, request)
            if "member" in request.POST:
                problem = _ask(request, club, room, known)
            else:
                _join(request, club, room, offer, typed)
            tables.tell_tables(club)
            if problem is None:
                return redirect(room)
        except RefusedError as refusal:
            problem = refusal
    player = known_player(request)
    context = {"room": room, "club_name": club.name, "offer": offer, "name": typed, "refusal": problem}
    context["claim"] = claims.claims_in(club).filter(player=player, refused=False).first() if player else None
    if isinstance(problem, NameTakenError) and problem.holder.is_active:
        context["namesake"] = SponsorName(problem.holder.pk, problem.holder.name)
    return render(request, "clubs/table_invitation.html", context, status=status_of(problem))


def _join(request: HttpRequest, club: Club, room: Room, offer: ClubOffer, typed: str) -> None:
    if not offer.may_join:
        raise RefusedError(room_refusals.LOCKED)
    name, player = member_name(typed), acting_player(request)
    members.join(club.pk, player, name)
    save_face(request, player)
    lobby.rename(player.pk, name)
    # If the room is full they are a member even so, and its invitation says why they are outside.
    with suppress(RefusedError):
        membership.join(room.pk, player, wait=True)


def _ask(request: HttpRequest, club: Club, room: Room, known: RoomView) -> RefusedError | None:
    """Asks the club for the name, and goes to the table meanwhile. Gives whatever kept them out of it."""
    wanted = club.members.active().filter(pk=number_in(request, "member")).first()
    if wanted is None:
        raise RefusedError(refusals.NOT_FOUND)
    player = acting_player(request)
    claims.ask(club.pk, player, wanted.pk)
    try:
        _go_to_place_of(wanted, player, room, known)
    except RefusedError as refusal:
        return refusal
    return None


def _go_to_place_of(wanted: Member, player: Player, room: Room, known: RoomView) -> None:
    """Someone whose other browser is here asks for that one's place, rather than taking a second."""
    holder = known.attendees.get(known.person(wanted.player_id).id) if wanted.player_id else None
    if holder is None or not holder.inside:
        membership.join(room.pk, player, wait=True)
        name_if_unnamed(player.pk, wanted.name)
    elif holder.person.id != player.pk and known.seat_of(player.pk) is None:
        room_claims.claim_person(room.pk, player.pk, holder.person.id)
