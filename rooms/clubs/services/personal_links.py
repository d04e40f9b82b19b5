"""An admin's link for one member, which gives that name to whoever opens it. It never passes a profile."""

import secrets

from django.db.models import QuerySet
from django.utils import timezone

from accounts.links import digest_of
from rooms.clubs import limits, refusals
from rooms.clubs.models import AccessEntry, Member, PersonalLink
from rooms.clubs.services import access_record, claims
from rooms.clubs.services.access import hold, lock, member_of
from rooms.common.handover import Approver
from rooms.common.refusals import RefusedError, first_or_refuse

SECRET_LENGTH = 32


def make(club_id: int, player_id: int, member_id: int) -> str:
    """Returns its secret. The member's earlier link stops working."""
    with hold(club_id, player_id, admin=True) as me:
        member = member_of(me.club, member_id)
        if not member.is_active:
            raise RefusedError(refusals.NOT_FOUND)
        secret = secrets.token_hex(SECRET_LENGTH // 2)
        PersonalLink.objects.filter(member=member).delete()
        PersonalLink.objects.create(
            member=member,
            made_by=me,
            digest=digest_of(secret),
            expires_at=timezone.now() + limits.LINK_LIFETIME,
        )
        access_record.note(AccessEntry.Kind.LINK_MADE, member, me)
        return secret


def cancel(club_id: int, player_id: int, member_id: int) -> None:
    with hold(club_id, player_id, admin=True) as me:
        member = member_of(me.club, member_id)
        if working(member).delete()[0]:
            access_record.note(AccessEntry.Kind.LINK_CANCELLED, member, me)


def working(member: Member) -> QuerySet[PersonalLink]:
    return PersonalLink.objects.filter(member=member, used=False, expires_at__gt=timezone.now())


def with_secret(secret: str) -> PersonalLink:
    links = PersonalLink.objects.select_related("member__club", "made_by")
    return first_or_refuse(links.filter(digest=digest_of(secret)), refusals.LINK_UNKNOWN)


def is_held_by(link: PersonalLink, player_id: int | None) -> bool:
    """Whether the name is this player's already. Not once they have gone, or it would lead to the club."""
    return player_id is not None and link.member.player_id == player_id and link.member.is_active


def require_usable(link: PersonalLink, player_id: int | None) -> Member | None:
    """Returns the player's present name in the club, which using the link would merge into the other."""
    if link.used:
        raise RefusedError(refusals.LINK_USED)
    if link.expires_at <= timezone.now():
        raise RefusedError(refusals.LINK_EXPIRED)
    if link.member.club.closed:
        raise RefusedError(refusals.CLOSED)
    if player_id is None:
        return None
    if link.made_by.player_id == player_id:
        raise RefusedError(refusals.OWN_LINK, name=link.member.shown)
    return claims.require_may_take(link.member, player_id)


def use(secret: str, player_id: int) -> None:
    with lock(with_secret(secret).member.club_id):
        link = with_secret(secret)
        if is_held_by(link, player_id):
            return
        require_usable(link, player_id)
        PersonalLink.objects.filter(pk=link.pk).update(used=True)
        access_record.note(AccessEntry.Kind.LINK_USED, link.member, link.made_by)
        claims.pass_name(link.member, player_id, Approver.PERSONAL_LINK)
