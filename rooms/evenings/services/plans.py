"""An admin plans an evening, changes or cancels it, and moves or skips one of its dates."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from rooms.clubs.services.access import hold
from rooms.common.refusals import RefusedError
from rooms.evenings import limits, refusals
from rooms.evenings.models import Evening, Night
from rooms.evenings.services import dates

#: A plan that moves further than this has other weeks, and what was said of the old ones lapses.
_HALF_A_WEEK = timedelta(days=3.5)


class Plan(Struct, frozen=True):
    starts_at: datetime
    weekly: bool = False
    place: str = ""


def plan(club_id: int, player_id: int, wanted: Plan, zone: str) -> Evening:
    """The same plan a second time adds nothing."""
    with hold(club_id, player_id, admin=True) as me:
        _require_within_reach(wanted.starts_at)
        columns, planned = _columns(wanted, zone), me.club.evenings.filter(cancelled=False)
        if same := planned.filter(**columns).first():
            return same
        if (
            planned.filter(Q(weekly=True) | Q(first_day__gte=timezone.now().date())).count()
            >= limits.EVENINGS
        ):
            raise RefusedError(refusals.TOO_MANY, limit=limits.EVENINGS)
        return me.club.evenings.create(**columns)


def first_changeable(evening: Evening) -> Night:
    """The date from which a change to the plan holds."""
    if evening.cancelled:
        raise RefusedError(refusals.CANCELLED)
    seated = set(evening.nights.exclude(tables=None).values_list("number", flat=True))
    to_come = dates.to_come(Evening.objects.filter(pk=evening.pk))
    free = [one for one in to_come if evening.has(one.number) and not (one.skipped or one.number in seated)]
    if not free:
        raise RefusedError(refusals.UNDER_WAY if to_come else refusals.OVER)
    return min(free, key=lambda night: night.number)


def change(club_id: int, player_id: int, evening_id: int, wanted: Plan) -> Evening:
    """A date that was given its own time or place keeps it. The plan keeps its zone, whoever changes it."""
    with hold(club_id, player_id, admin=True) as me:
        old, new = (dates.evening_of(me.club, evening_id) for _copy in range(2))
        number = new.first_number = first_changeable(old).number
        if (shift := abs(wanted.starts_at - old.start_of(number))) > timedelta():
            _require_within_reach(wanted.starts_at)
        for column, value in _columns(wanted, old.time_zone).items():
            setattr(new, column, value)
        unplayed = old.nights.filter(number__gte=number, tables=None)
        if shift > _HALF_A_WEEK or not new.weekly:
            unplayed.exclude(number=number).delete()
        for night in unplayed:
            has_own_time = new.weekly and night.starts_at != old.start_of(night.number)
            has_own_place = new.weekly and night.place != old.place
            _put(
                night,
                night.starts_at if has_own_time else new.start_of(night.number),
                night.place if has_own_place else new.place,
            )
        _save_revised(new)
        return new


def cancel(club_id: int, player_id: int, evening_id: int) -> None:
    """Dates that are over, or at which people have been seated, stay."""
    with hold(club_id, player_id, admin=True) as me:
        evening = dates.evening_of(me.club, evening_id)
        evening.nights.filter(starts_at__gt=timezone.now() - limits.LASTS, tables=None).delete()
        evening.cancelled = True
        _save_revised(evening)


def move(club_id: int, player_id: int, evening_id: int, number: int, wanted: Plan) -> Night:
    with hold(club_id, player_id, admin=True) as me:
        night = _changeable(dates.night_of(me.club, evening_id, number))
        if wanted.starts_at != night.starts_at:
            _require_within_reach(wanted.starts_at)
        night.skipped = False
        _put(night, wanted.starts_at, wanted.place)
        _save_revised(night.evening)
        return night


def set_skipped(club_id: int, player_id: int, evening_id: int, number: int, skipped: bool) -> Night:
    """Its answers stay, in case it was a slip."""
    with hold(club_id, player_id, admin=True) as me:
        night = _changeable(dates.night_of(me.club, evening_id, number))
        night.skipped = skipped
        night.save()
        _save_revised(night.evening)
        return night


def _columns(wanted: Plan, zone: str) -> dict[str, object]:
    local = wanted.starts_at.astimezone(ZoneInfo(zone))
    when = {"first_day": local.date(), "hour": local.time(), "time_zone": zone}
    return {**when, "weekly": wanted.weekly, "place": wanted.place}


def _require_within_reach(starts_at: datetime) -> None:
    """One that has only just begun can still be planned."""
    if starts_at < timezone.now() - limits.OPENS_BEFORE:
        raise RefusedError(refusals.IN_THE_PAST)
    if starts_at >= timezone.now() + limits.AHEAD:
        raise RefusedError(refusals.TOO_FAR_AHEAD)


def _changeable(night: Night) -> Night:
    if night.is_over:
        raise RefusedError(refusals.OVER)
    if night.pk and night.tables.exists():
        raise RefusedError(refusals.UNDER_WAY)
    return night


def _put(night: Night, starts_at: datetime, place: str) -> None:
    if night.pk and abs(starts_at - night.starts_at) >= limits.ANOTHER_DAY:
        night.answers.all().delete()
    night.starts_at, night.place = starts_at, place
    night.save()


def _save_revised(evening: Evening) -> None:
    evening.revision, evening.changed_at = evening.revision + 1, timezone.now()
    evening.save()
