"""A player's clubs, for the home page."""

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from msgspec import Struct

from accounts.models import Player
from games.compiled import Ago, Select
from rooms.clubs.models import Claim, Club, Member, MemberQuerySet, Table
from rooms.clubs.screens import activity
from rooms.clubs.services import access_record, approvals


class ClubTable(Struct, frozen=True):
    club: Club
    table: activity.OpenTable


def last_visited_by(player: Player) -> Member | None:
    latest = F("seen_at").desc(nulls_last=True)
    return _names_of(player.pk).select_related("club").order_by("club__closed", latest, "-pk").first()


def club_rooms_of(player_id: int) -> QuerySet[Table]:
    """The tables of the player's open clubs at which someone may be."""
    clubs = _names_of(player_id).filter(club__closed=False).values("club")
    return Table.objects.filter(club__in=clubs, room__closed=False, room__active_at__gt=Ago(activity.LATELY))


def tables_to_join(player: Player) -> list[ClubTable]:
    """Those where others sit and the player may come in, with the fewest free seats first."""
    found = [
        ClubTable(me.club, table)
        for me in _names_where_tables_are(player.pk)
        for table in activity.tonight(me.club, me).tables
        if table.is_open_to_me
    ]
    return sorted(found, key=lambda one: (not one.table.has_free_seat, -len(one.table.seated)))


def clubs_of(player: Player | None) -> list[Club]:
    """Each has its `size`, how many others are `here`, and this player's `requests` and `news`."""
    if player is None:
        return []
    approvals.settle_for(player.pk)
    return _clubs_with_figures(player.pk)


@Select
def _names_where_tables_are(player_id: int) -> QuerySet[Member]:
    names = _names_of(player_id).filter(club__in=club_rooms_of(player_id).values("club"))
    return names.select_related("club").order_by("pk")


@Select
def _clubs_with_figures(player_id: int) -> QuerySet[Club]:
    mine = _names_of(player_id)
    active = Q(members__status=Member.Status.ACTIVE)
    here = Q(members__seen_at__gt=Ago(activity.LOOKING)) & ~Q(members__player=player_id)
    asking = Claim.objects.filter(member__club=OuterRef("pk"), refused=False)
    asking = asking.filter(Q(member__club__closed=False) | Q(member__admin=True))
    as_a_member = (
        Q(member__admin=True, due_at=None, member__club__in=mine.filter(admin=False).values("club"))
        & ~Q(player=player_id)
        & ~Q(pk__in=Claim.objects.filter(approvers__player=player_id).values("pk"))
    )
    for_me = asking.filter(Q(member__club__in=mine.filter(admin=True).values("club")) | as_a_member)
    unread = access_record.unread().filter(member__club=OuterRef("pk"), member__player=player_id)
    clubs: QuerySet[Club] = Club.objects.filter(pk__in=mine.values("club")).annotate(
        size=Count("members", filter=active),
        here=Count("members", filter=active & here),
        requests=Subquery(for_me.values("member__club").annotate(count=Count("pk")).values("count")),
        news=Subquery(unread.order_by("-pk").values("kind")[:1]),
    )
    return clubs.order_by("closed", "name", "pk")


def _names_of(player_id: int) -> MemberQuerySet:
    return Member.objects.active().filter(player=player_id)
