"""Joining and leaving a club, and its admins."""

from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.profile import name_if_unnamed
from rooms.clubs import limits, member_signals, refusals
from rooms.clubs.models import AccessEntry, Change, Claim, Club, Member, PersonalLink, Result
from rooms.clubs.services import access_record, names
from rooms.clubs.services.access import hold, lock, member_of
from rooms.common.names import member_name
from rooms.common.refusals import RefusedError

#: For admins who have gone for good, and so never ask for their names.
ADMINS_ABSENCE = timedelta(days=60)
PUT_OFF_FOR = timedelta(days=30)
SEEN_EVERY = timedelta(seconds=20)


def join(club_id: int, player: Player, name: str) -> Member:
    """Someone who left gets their old name's history back."""
    with lock(club_id) as club:
        me = club.members.filter(player=player).first() or Member(club=club, player=player)
        if me.pk and me.is_active:
            return me
        if me.status == Member.Status.REMOVED:
            raise RefusedError(refusals.REMOVED)
        me.seen_at = timezone.now()
        names.give_name(me, name)
        activate(me)
        lend_name(me)
        Claim.objects.filter(member__club=club, player=player).delete()
        return me


def add_name(club_id: int, player_id: int, name: str) -> Member:
    with hold(club_id, player_id) as me:
        if (holder := names.holder_of(me.club, member_name(name))) and not holder.is_active:
            raise RefusedError(refusals.NAME_LEFT, name=holder.shown)
        member = Member(club=me.club)
        names.give_name(member, name)
        activate(member)
        return member


def activate(member: Member) -> None:
    if member.club.members.active().exclude(pk=member.pk).count() >= limits.MEMBERS:
        raise RefusedError(refusals.FULL, limit=limits.MEMBERS)
    if member.player_id:
        require_room_for_another_club(member.player_id, besides=member.club)
    if member.left_at:
        member.missed_seasons.add(*member.club.seasons.filter(ended_at__gte=member.left_at))
    member.status, member.left_at = Member.Status.ACTIVE, None
    member.save()
    member_signals.arrived.send(Member, member=member)


def require_room_for_another_club(player_id: int, besides: Club | None = None) -> None:
    if (
        Member.objects.active().filter(player_id=player_id).exclude(club=besides).count()
        >= limits.CLUBS_A_PLAYER
    ):
        raise RefusedError(refusals.TOO_MANY_CLUBS, limit=limits.CLUBS_A_PLAYER)


def lend_name(member: Member) -> None:
    """So that a newcomer is not "Guest 12" at the club's tables."""
    name_if_unnamed(member.player_id or 0, member.name)


def rename(club_id: int, player_id: int, member_id: int, name: str) -> None:
    with hold(club_id, player_id) as me:
        member = member_of(me.club, member_id)
        if not (me.admin or member == me):
            raise RefusedError(refusals.ADMINS_ONLY)
        names.give_name(member, name)
        if member == me:
            lend_name(member)


def set_admin(club_id: int, player_id: int, member_id: int, admin: bool) -> None:
    with hold(club_id, player_id, admin=True) as me:
        member = _fit_for_admin(me.club, member_id)
        if not admin and not me.club.members.filter(admin=True).exclude(pk=member.pk).exists():
            raise RefusedError(refusals.LAST_ADMIN)
        Member.objects.filter(pk=member.pk).update(admin=admin)
        if member.admin and not admin:
            cancel_links(member)
            forget_approvals(member.claims.all())


def appoint(club_id: int, member_id: int) -> Member:
    """The site's operator names an admin."""
    with lock(club_id, even_closed=True) as club:
        member = _fit_for_admin(club, member_id)
        if Member.objects.filter(pk=member.pk, admin=False).update(admin=True):
            access_record.note(AccessEntry.Kind.APPOINTED, member)
        return member


def _fit_for_admin(club: Club, member_id: int) -> Member:
    member = member_of(club, member_id)
    if not member.is_active:
        raise RefusedError(refusals.NOT_FOUND)
    if member.player_id is None:
        raise RefusedError(refusals.NO_BROWSER, name=member.shown)
    return member


def is_only_admin(me: Member) -> bool:
    """And could name another."""
    others = Member.objects.with_browsers().filter(club=me.club_id).exclude(pk=me.pk)
    return me.admin and not me.club.closed and set(others.values_list("admin", flat=True)) == {False}


def is_due_a_reminder(me: Member) -> bool:
    return not (me.put_off_at and me.put_off_at + PUT_OFF_FOR > timezone.now()) and is_only_admin(me)


def put_off_second_admin(club_id: int, player_id: int) -> None:
    with hold(club_id, player_id, admin=True) as me:
        Member.objects.filter(pk=me.pk).update(put_off_at=timezone.now())


def cancel_links(member: Member) -> None:
    """The personal link for them, and those that they made."""
    PersonalLink.objects.filter(Q(member=member) | Q(made_by=member), used=False).delete()


def forget_approvals(asked: QuerySet[Claim]) -> None:
    for claim in asked:
        claim.approvers.clear()
        Claim.objects.filter(pk=claim.pk).update(due_at=None)


def remove(club_id: int, player_id: int, member_id: int) -> int | None:
    """Returns their player's id, for `tables.expel`."""
    with hold(club_id, player_id, admin=True) as me:
        member = member_of(me.club, member_id)
        if member == me:
            raise RefusedError(refusals.NOT_ONESELF)
        forget_approvals(member.approved_claims.all())
        retire(member, Member.Status.REMOVED)
        return member.player_id


def let_back(club_id: int, player_id: int, member_id: int) -> None:
    with hold(club_id, player_id, admin=True) as me:
        member = member_of(me.club, member_id)
        if not member.is_active:
            activate(member)
            access_record.note(AccessEntry.Kind.BROUGHT_BACK, member, me)


def leave(club_id: int, player_id: int, *, deleting: bool = False) -> None:
    """The last one to go deletes the club, and must have been told so."""
    with hold(club_id, player_id, even_closed=True) as me:
        if not deleting and me.club.members.with_browsers().count() == 1:
            raise RefusedError(refusals.LAST_MEMBER)
        retire(me, Member.Status.LEFT)


def retire(member: Member, status: Member.Status) -> None:
    """Call with the club locked. The row stays if results name it, or to keep a removed player out."""
    club = member.club
    Claim.objects.filter(Q(member=member) | Q(member__club=club, player_id=member.player_id or 0)).delete()
    cancel_links(member)
    member.access_entries.update(unread=False)
    member.status, member.admin, member.left_at = status, False, member.left_at or timezone.now()
    member.save()
    if not (status == Member.Status.REMOVED and member.player_id) and not is_in_results(member):
        Member.objects.filter(pk=member.pk).delete()
    _keep_an_admin(club)


def is_in_results(member: Member) -> bool:
    named = Result.objects.filter(Q.create([(column, member) for column in Result.MEMBERS], Q.OR))
    return named.exists() or Change.objects.filter(by=member).exists()


def note_visit(me: Member) -> None:
    now = timezone.now()
    if me.seen_at and me.seen_at + SEEN_EVERY > now:
        return
    Member.objects.filter(pk=me.pk).update(seen_at=now)
    me.seen_at = now
    last = me.club.members.filter(admin=True).aggregate(last=Max("seen_at"))["last"]
    # Not for a newcomer, who may only have found the link of a club that has gone quiet.
    if last and max(me.joined_at, last) < now - ADMINS_ABSENCE:
        with lock(me.club_id, even_closed=True):
            me.admin = _inherit(me) or me.admin


def _inherit(heir: Member) -> bool:
    """False if they are an admin already, or have gone."""
    promoted = Member.objects.active().filter(pk=heir.pk, admin=False).update(admin=True)
    if promoted:
        access_record.note(AccessEntry.Kind.INHERITED, heir)
    return bool(promoted)


def _keep_an_admin(club: Club) -> None:
    """The member of longest standing takes over. A club that nobody can open any more is deleted."""
    heir = club.members.with_browsers().order_by("-admin", "joined_at", "pk").first()
    if heir:
        _inherit(heir)
    else:
        club.results.all().delete()
        club.delete()
