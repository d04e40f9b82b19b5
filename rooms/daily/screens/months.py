"""The calendar: a month of a player's days."""

from calendar import Calendar
from datetime import date, timedelta

from msgspec import Struct

from accounts.models import Player
from rooms.daily import limits
from rooms.daily.models import Attempt

_DAY = timedelta(days=1)


class Square(Struct, frozen=True):
    date: date
    #: The one that counts, or else the latest practice.
    attempt: Attempt | None
    #: Whether the day has a page for this player.
    opens: bool


class Month(Struct, frozen=True):
    first: date
    #: From Monday to Sunday, with None for the days of other months.
    weeks: list[list[Square | None]]
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[date]:
        return [square.date for square in self.weeks[1] if square]


def month_of(wanted: date, player: Player | None, today: date) -> Month:
    """Or the nearest one that has anything to show."""
    attempts = player.daily_attempts.all() if player else Attempt.objects.none()
    played, reach = attempts.order_by("day").values_list("day", flat=True), today - limits.PRACTICE_REACH
    oldest, newest = min(played.first() or reach, reach), max(played.last() or today, today)
    first = min(max(wanted, oldest), newest).replace(day=1)
    following = (first + 31 * _DAY).replace(day=1)
    in_month = attempts.filter(day__gte=first, day__lt=following).order_by("-practice", "pk")
    by_day = {attempt.day_id: attempt for attempt in in_month}
    weeks = [
        [
            Square(day, by_day.get(day), day in by_day or reach <= day <= today)
            if day.month == first.month
            else None
            for day in week
        ]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    return Month(
        first, weeks, first - _DAY if oldest < first else None, following if following <= newest else None
    )
