"""What has happened today and yesterday, by UTC, and what is happening now."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Match, Seat
from rooms.clubs.models import Club, Result
from rooms.models import Connection
from rooms.tournaments.models import Tournament


def of_two_days() -> dict[str, tuple[int, int]]:
    return {
        "People dealt into a match": _by_day(Seat.objects.all(), "match__started_at", "player"),
        "New players": _by_day(Player.objects.filter(is_staff=False), "created_at"),
        "Matches started": _by_day(Match.objects.all(), "started_at"),
        "Matches finished": _by_day(Match.objects.exclude(winner=None), "ended_at"),
        "Club results": _by_day(Result.objects.filter(ended=True, voided_by=None), "entered_at"),
        "New clubs": _by_day(Club.objects.all(), "created_at"),
        "New tournaments": _by_day(Tournament.objects.all(), "created_at"),
    }


def just_now() -> dict[str, int]:
    return Connection.objects.filter(expires_at__gt=timezone.now()).aggregate(
        people=Count("member__player", distinct=True), rooms=Count("member__room", distinct=True)
    )


def _by_day(rows: QuerySet[Any], time: str, counted: str = "pk") -> tuple[int, int]:
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    found = rows.filter(**{f"{time}__gte": midnight - timedelta(days=1)}).aggregate(
        today=Count(counted, distinct=True, filter=Q(**{f"{time}__gte": midnight})),
        yesterday=Count(counted, distinct=True, filter=Q(**{f"{time}__lt": midnight})),
    )
    return found["today"], found["yesterday"]
