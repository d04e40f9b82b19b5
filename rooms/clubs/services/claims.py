"""Taking over a name: that of a friend who had no phone, or one's own from a new browser."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from rooms.clubs import member_signals, refusals
from rooms.clubs.models import AccessEntry, Change, Claim, Club, Member, Result
from rooms.clubs.services import access_record, members, standings
from rooms.clubs.services.access import hold, lock, member_of, require_open_or_admin
from rooms.common.handover import Approver, Handover, Scope, Stage, hand_over, moves
from rooms.common.refusals import RefusedError, first_or_refuse


def claims_in(club: Club) -> QuerySet[Claim]:
    return Claim.objects.filter(member__club=club).select_related("member").order_by("pk")


def ask(club_id: int, player: Player, member_id: int) -> None:
    with lock(club_id, even_closed=True) as club:
        wanted = member_of(club, member_id)
        require_open_or_admin(wanted)
        if require_may_take(wanted, player.pk) == wanted:
            return
        if not wanted.claims.filter(player=player, refused=False).exists():
            claims_in(club).filter(player=player).delete()
            Claim.objects.create(member=wanted, player=player)


def require_may_take(wanted: Member, player_id: int) -> Member | None:
    """Returns the name that the player has in the club now, if any."""
    own = wanted.club.members.filter(player=player_id).first()
    if own and own.status == Member.Status.REMOVED:
        raise RefusedError(refusals.REMOVED)
    if own != wanted:
        _require_one_person(own, wanted)
        members.require_room_for_another_club(player_id, besides=wanted.club)
    return own


def withdraw(club_id: int, player_id: int) -> None:
    with lock(club_id, even_closed=True) as club:
        claims_in(club).filter(player_id=player_id).delete()


def answer(club_id: int, player_id: int, claim_id: int, approve: bool) -> None:
    with hold(club_id, player_id, admin=True, even_closed=True) as me:
        claim = first_or_refuse(claims_in(me.club).filter(pk=claim_id, refused=False), refusals.CLAIM_GONE)
        require_open_or_admin(claim.member)
        if not approve:
            Claim.objects.filter(pk=claim.pk).update(refused=True)
            return
        # First, since an admin who approves their own request loses their row to the merge.
        access_record.note(AccessEntry.Kind.APPROVED, claim.member, me)
        pass_name(claim.member, claim.player_id, Approver.ADMIN)


def pass_name(wanted: Member, player_id: int, approver: Approver) -> None:
    """Call with the club locked. Its tables and tournaments follow."""
    hand_over(
        Handover(
            scope=Scope.CLUB,
            scope_id=wanted.club_id,
            old_id=wanted.player_id,
            new_id=player_id,
            approver=approver,
            person_id=wanted.pk,
        )
    )


@moves(Scope.CLUB, Stage.OWN)
def _move_name(handover: Handover) -> None:
    club = Club.objects.get(pk=handover.scope_id)
    wanted = member_of(club, handover.person_id or 0)
    if own := club.members.filter(player_id=handover.new_id).exclude(pk=wanted.pk).first():
        _require_one_person(own, wanted)
        absorb(wanted, own)
    # The browser that had the name may be in other hands, with the links that it made.
    members.cancel_links(wanted)
    wanted.player_id, wanted.seen_at = handover.new_id, timezone.now()
    members.activate(wanted)
    members.lend_name(wanted)
    claims_in(club).filter(player_id=handover.new_id).delete()
    wanted.claims.update(refused=True)


def have_met(one: Member, other: Member) -> bool:
    return Result.objects.of(one).of(other).filter(voided_by=None).exists()


def absorb(kept: Member, gone: Member) -> None:
    """Call with the club locked, for two who have never met. The caller saves `kept`."""
    standings.fall_behind(Result.objects.of(gone).values_list("season", flat=True).distinct())
    for column in Result.MEMBERS:
        Result.objects.filter(**{column: gone}).update(**{column: kept})
    Change.objects.filter(by=gone).update(by=kept)
    gone.access_entries.update(member=kept)
    gone.access_given.update(by=kept)
    kept.approved_claims.add(*gone.approved_claims.all())
    kept.admin, kept.joined_at = kept.admin or gone.admin, min(kept.joined_at, gone.joined_at)
    member_signals.absorbed.send(Member, kept=kept, gone=gone)
    gone.delete()


def _require_one_person(own: Member | None, wanted: Member) -> None:
    if own and have_met(own, wanted):
        raise RefusedError(refusals.NOT_ONE_PERSON, first=own.shown, second=wanted.shown)
