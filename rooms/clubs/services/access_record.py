"""The club's record of how names and the admin's role changed hands."""

from django.db.models import QuerySet
from django.utils import timezone

from rooms.clubs import limits
from rooms.clubs.models import AccessEntry, Member
from rooms.clubs.services.access import hold

Kind = AccessEntry.Kind


def entries_in(club_id: int) -> QuerySet[AccessEntry]:
    """The latest first."""
    return AccessEntry.objects.filter(member__club=club_id).select_related("member", "by").order_by("-pk")


def note(kind: Kind, member: Member, by: Member | None = None) -> None:
    unread = kind in (Kind.INHERITED, Kind.BROUGHT_BACK) and member.player_id is not None
    member.access_entries.create(kind=kind, by=by, at=timezone.now(), unread=unread)
    oldest = list(entries_in(member.club_id).values_list("pk", flat=True)[limits.ACCESS_ENTRIES :])
    AccessEntry.objects.filter(pk__in=oldest).delete()


def unread() -> QuerySet[AccessEntry]:
    """Without news of a role that has since been taken away."""
    return AccessEntry.objects.filter(unread=True).exclude(kind=Kind.INHERITED, member__admin=False)


def mark_read(club_id: int, player_id: int) -> None:
    with hold(club_id, player_id, even_closed=True) as me:
        me.access_entries.update(unread=False)
