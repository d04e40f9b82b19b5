"""The way back for an admin whom no admin can let in: members approve, and the admins have time to object."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from rooms.clubs import limits, refusals
from rooms.clubs.models import AccessEntry, Claim, Member, MemberQuerySet
from rooms.clubs.services import access_record, claims
from rooms.clubs.services.access import hold, lock
from rooms.common.handover import Approver
from rooms.common.refusals import RefusedError, first_or_refuse


def possible_approvers(claim: Claim) -> MemberQuerySet:
    """Not those who joined after the request, who may be the asker in other browsers."""
    others = Member.objects.with_browsers().filter(club=claim.member.club_id, joined_at__lte=claim.created_at)
    return others.exclude(pk=claim.member_id).exclude(player=claim.player_id)


def missing(claim: Claim) -> int:
    """How many more must approve. One is enough if the club's other members are all just names."""
    active = Member.objects.active().filter(club=claim.member.club_id)
    others = active.exclude(pk=claim.member_id).exclude(player=claim.player_id)
    alone = others.count() >= limits.APPROVALS and others.exclude(player=None).count() == 1
    given = possible_approvers(claim).filter(approved_claims=claim).count()
    return max(0, (1 if alone else limits.APPROVALS) - given)


def approve(club_id: int, player_id: int, claim_id: int) -> None:
    """Once the time has started to run, it runs on even if an approver leaves or is deleted."""
    with hold(club_id, player_id, even_closed=True) as me:
        asked = claims.claims_in(me.club).filter(pk=claim_id, refused=False)
        claim = first_or_refuse(asked, refusals.CLAIM_GONE)
        if not (claim.member.admin and possible_approvers(claim).contains(me)):
            raise RefusedError(refusals.NOT_AN_APPROVER)
        if claim.due_at is None:
            claim.approvers.add(me)
            if not missing(claim):
                asked.update(due_at=timezone.now() + limits.TIME_TO_OBJECT)


def settle(club_id: int) -> None:
    """Passes the names whose time is up. Every visit to a club starts here, so no timer is needed."""
    due = _due().filter(member__club=club_id).select_related("member").order_by("due_at", "pk")
    if not due.exists():
        return
    with suppress(RefusedError), lock(club_id, even_closed=True):
        while claim := due.first():
            try:
                with transaction.atomic():
                    claims.require_may_take(claim.member, claim.player_id)
                    access_record.note(AccessEntry.Kind.APPROVED_BY_MEMBERS, claim.member)
                    claims.pass_name(claim.member, claim.player_id, Approver.MEMBERS)
            except RefusedError:
                Claim.objects.filter(pk=claim.pk).update(refused=True)


def settle_for(player_id: int) -> None:
    """In the clubs where the player is a member, or has asked to be."""
    mine = Q(player=player_id) | Q(member__club__members__player=player_id)
    for club_id in set(_due().filter(mine).values_list("member__club", flat=True)):
        settle(club_id)


def _due() -> QuerySet[Claim]:
    return Claim.objects.filter(refused=False, due_at__lte=timezone.now())
