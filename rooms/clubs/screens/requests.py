"""Requests for names, and the other things that wait for a member at the top of the club's page."""

from typing import Any

from django.db.models import Count, F
from msgspec import Struct

from rooms.clubs.models import Claim, Member
from rooms.clubs.services import access_record, approvals, claims, members

REQUESTS_SHOWN = 10


class Request(Struct, frozen=True):
    claim: Claim
    #: The name that the asker has in the club now, which would be merged into the other.
    asker: Member | None
    approvers: list[Member]
    may_approve: bool


def waiting_for(me: Member) -> dict[str, Any]:
    return {
        "requests": _requests_for(me),
        "claim": claims.claims_in(me.club).filter(player=me.player_id).first(),
        "unread": access_record.unread().filter(member=me).select_related("by").order_by("pk"),
        "remind_of_second_admin": members.is_due_a_reminder(me),
    }


def _requests_for(me: Member) -> list[Request]:
    """Those nearest to taking effect come first, so that newer ones cannot hide them from an admin."""
    asked = claims.claims_in(me.club).filter(refused=False)
    if me.club.closed or not me.admin:
        asked = asked.filter(member__admin=True)
    if not me.admin:
        asked = asked.exclude(player=me.player_id)
    ordered = asked.annotate(approvals=Count("approvers")).order_by(
        F("due_at").asc(nulls_last=True), "-approvals", "-pk"
    )
    return [_request(claim, me) for claim in ordered[:REQUESTS_SHOWN]]


def _request(claim: Claim, me: Member) -> Request:
    approvers = list(claim.approvers.order_by("folded"))
    may_approve = (
        not (me.admin or claim.due_at)
        and approvals.possible_approvers(claim).contains(me)
        # If others have left, an approval already given may now be enough.
        and (me not in approvers or not approvals.missing(claim))
    )
    return Request(claim, me.club.members.filter(player=claim.player_id).first(), approvers, may_approve)
