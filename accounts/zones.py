"""A player's time zone, which their pages report."""

from bisect import bisect_right
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, ZoneChange

CHANGES_A_DAY = 24


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones())


@transaction.atomic
def move_to(player: Player, zone: str) -> bool:
    """False if the player's zone has changed too often today."""
    now = timezone.now()
    if zone == player.time_zone:
        return True
    if player.zone_changes.filter(since__gt=now - timedelta(days=1)).count() >= CHANGES_A_DAY:
        return False
    Player.objects.filter(pk=player.pk).update(time_zone=zone)
    ZoneChange.objects.create(player=player, zone=zone, since=now)
    return True


def day_in(zone: str, at: datetime) -> date:
    return at.astimezone(ZoneInfo(zone)).date()


class Calendar:
    """The date that a player's clock showed at any past moment."""

    def __init__(self, player_id: int) -> None:
        self._changes = list(ZoneChange.objects.filter(player_id=player_id).order_by("since", "pk"))

    def day_of(self, at: datetime) -> date:
        made = bisect_right(self._changes, at, key=lambda change: change.since)
        return day_in(self._changes[made - 1].zone if made else "UTC", at)
