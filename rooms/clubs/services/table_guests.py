"""Guests at a club's table: whether its link invites them to the club, and their requests for its names."""

from django.urls import reverse

from rooms.clubs import refusals
from rooms.clubs.models import AccessEntry, Claim, Club, Member
from rooms.clubs.services import access_record, claims
from rooms.clubs.services.access import hold
from rooms.common.handover import Approver
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.state.sponsors import NameRequest


def invites(club: Club, room: Room) -> bool:
    """A table's link is as good as the club's link was when it opened, so replacing that one ends both."""
    if club.closed:
        return False
    return room.sponsor_code == club.code if room.sponsor_code else not club.former_codes.exists()


def way_in(club: Club, room: Room) -> str:
    return reverse("club-at-table", args=[room.code]) if invites(club, room) else ""


def requests_at(club: Club, room: Room) -> tuple[NameRequest, ...]:
    asked = claims.claims_in(club).filter(player__memberships__room=room)
    return tuple(
        NameRequest(one.pk, one.player_id, one.member.shown, one.number, one.refused, _approvers(one, room))
        for one in asked
    )


def answer(club: Club, room: Room, player_id: int, claim_id: int, approve: bool) -> None:
    with hold(club.pk, player_id) as me:
        claim = claims.claims_in(club).filter(pk=claim_id, refused=False).first()
        if claim is None:
            raise RefusedError(refusals.CLAIM_GONE)
        if player_id not in _approvers(claim, room):
            raise RefusedError(refusals.ADMINS_ONLY)
        if me.admin:
            claims.answer(club.pk, player_id, claim_id, approve)
        elif approve:
            access_record.note(AccessEntry.Kind.APPROVED, claim.member, me)
            claims.pass_name(claim.member, claim.player_id, Approver.PLAYER)
        else:
            Claim.objects.filter(pk=claim.pk).update(refused=True)


def _approvers(claim: Claim, room: Room) -> frozenset[int]:
    """The admins. For a name that has no browser, also those who were members before the table opened.

    Not later ones, or a stranger could join by the table's link and vouch for their own second browser.
    """
    members = list(Member.objects.with_browsers().filter(club=claim.member.club_id))
    has_a_name = Member.objects.filter(club=claim.member.club_id, player=claim.player_id).exists()
    at_table = room.members.filter(player=claim.player_id).exists()
    anyone = claim.member.player_id is None and claim.member.is_active and at_table and not has_a_name
    return frozenset(
        one.player_id
        for one in members
        if one.player_id
        and one.player_id != claim.player_id
        and (one.admin or (anyone and one.joined_at <= room.created_at))
    )
