"""A player's clubs, for the home page."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from rooms.clubs.models import Claim, Club, Member
from rooms.clubs.services.members import SEEN_EVERY


def clubs_of(player: Player | None) -> list[Club]:
    """Each has its `size`, how many others are `here`, and the `requests` that wait for this player."""
    if player is None:
        return []
    mine = Member.objects.active().filter(player=player)
    active = Q(members__status=Member.Status.ACTIVE)
    here = Q(members__seen_at__gt=timezone.now() - 2 * SEEN_EVERY) & ~Q(members__player=player)
    asking = Claim.objects.filter(member__club=OuterRef("pk"), refused=False)
    for_me = asking.filter(member__club__in=mine.filter(admin=True).values("club"))
    clubs: QuerySet[Club] = Club.objects.filter(pk__in=mine.values("club")).annotate(
        size=Count("members", filter=active),
        here=Count("members", filter=active & here),
        requests=Subquery(for_me.values("member__club").annotate(count=Count("pk")).values("count")),
    )
    return list(clubs.order_by("closed", "name", "pk"))
