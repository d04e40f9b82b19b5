"""A table that has been opened, and a request for a member's name."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.seats import SEATS
from rooms import models as rooms
from rooms.clubs.models import Claim, Member
from rooms.clubs.services.tables import rooms_of
from rooms.notifications import limits
from rooms.notifications.models import Kind
from rooms.notifications.sources.base import News, Source


class TableOpened(Source):
    """True while whoever opened it is in its lobby, and a seat is free."""

    name, kind, lifetime, most = "table", Kind.TABLES, timedelta(minutes=15), limits.TABLES

    def news(self, *about: int) -> News | None:
        room_id, opener_id, _opened_at = about
        members = Member.objects.with_browsers().filter(club=self.subject, club__closed=False)
        opener = members.select_related("club").filter(pk=opener_id).first()
        if opener is None:
            return None
        tables = rooms_of(opener.club_id)
        inside = rooms.Member.objects.filter(status=rooms.Member.Status.INSIDE)
        waiting = inside.filter(room__in=tables.filter(pk=room_id, match=None, locked=False))
        seats = dict(waiting.values_list("player", "seat"))
        free = len(set(SEATS) - set(seats.values()))
        if opener.player_id not in seats or not free:
            return None
        at_a_table = inside.filter(room__in=tables, connections__expires_at__gt=timezone.now())
        others = members.exclude(player__in=seats).exclude(player__in=at_a_table.values("player"))
        return News(
            players=set(others.values_list("player", flat=True)),
            title=opener.club.name,
            body=lambda zone: (
                ngettext(
                    "%(name)s has opened a table. %(number)s seat is free.",
                    "%(name)s has opened a table. %(number)s seats are free.",
                    free,
                )
                % {"name": opener.shown, "number": free}
            ),
            pages=(opener.club.get_absolute_url(),),
        )


class NameAskedFor(Source):
    """True until an admin answers, or the asker withdraws."""

    name, kind = "name", Kind.APPROVALS

    def news(self, *about: int) -> News | None:
        claim = Claim.objects.filter(pk=about[0], refused=False).select_related("member__club").first()
        if claim is None:
            return None
        club = claim.member.club
        admins = club.members.with_browsers().filter(admin=True).exclude(player=claim.player_id)
        return News(
            players=set(admins.values_list("player", flat=True)),
            title=club.name,
            body=lambda zone: (
                _("Someone says that they are %(name)s, and is waiting for your approval.")
                % {"name": claim.member.shown}
            ),
            pages=(club.get_absolute_url(),),
        )
