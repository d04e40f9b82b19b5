"""The hours in which nothing is sent, on a person's own clock."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rooms.notifications import limits


def is_night(zone: str, at: datetime) -> bool:
    return not limits.MORNING <= at.astimezone(ZoneInfo(zone)).time() < limits.NIGHT


def next_night(zone: str, at: datetime) -> datetime:
    return _next(limits.NIGHT, zone, at)


def next_morning(zone: str, at: datetime) -> datetime:
    return _next(limits.MORNING, zone, at)


def _next(hour: time, zone: str, at: datetime) -> datetime:
    local = at.astimezone(ZoneInfo(zone))
    day = local.date() + timedelta(days=local.time() >= hour)
    return datetime.combine(day, hour, local.tzinfo).astimezone(UTC)
