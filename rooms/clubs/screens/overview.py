"""A player's clubs, for the home page."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from rooms.clubs.models import Claim, Club, Member
from rooms.clubs.services import access_record, approvals
from rooms.clubs.services.members import SEEN_EVERY


def clubs_of(player: Player | None) -> list[Club]:
    """Each has its `size`, how many others are `here`, and this player's `requests` and `news`."""
    if player is None:
        return []
    approvals.settle_for(player.pk)
    mine = Member.objects.active().filter(player=player)
    active = Q(members__status=Member.Status.ACTIVE)
    here = Q(members__seen_at__gt=timezone.now() - 2 * SEEN_EVERY) & ~Q(members__player=player)
    asking = Claim.objects.filter(member__club=OuterRef("pk"), refused=False)
    asking = asking.filter(Q(member__club__closed=False) | Q(member__admin=True))
    as_a_member = (
        Q(member__admin=True, due_at=None, member__club__in=mine.filter(admin=False).values("club"))
        & ~Q(player=player)
        & ~Q(pk__in=Claim.objects.filter(approvers__player=player).values("pk"))
    )
    for_me = asking.filter(Q(member__club__in=mine.filter(admin=True).values("club")) | as_a_member)
    unread = access_record.unread().filter(member__club=OuterRef("pk"), member__player=player)
    clubs: QuerySet[Club] = Club.objects.filter(pk__in=mine.values("club")).annotate(
        size=Count("members", filter=active),
        here=Count("members", filter=active & here),
        requests=Subquery(for_me.values("member__club").annotate(count=Count("pk")).values("count")),
        news=Subquery(unread.order_by("-pk").values("kind")[:1]),
    )
    return list(clubs.order_by("closed", "name", "pk"))
