"""The dates that evenings have: those that are stored, and those that only follow from the plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from rooms.clubs.models import Club, Member
from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.evenings import limits, refusals
from rooms.evenings.models import Answer, Evening, Night

_WEEK = timedelta(weeks=1)
_SOON = 2 * _WEEK
#: More than summer time or a zone can shift a date by.
_SLACK = timedelta(days=2)


class Occurrence(Struct, frozen=True):
    night: Night
    #: Of the active members, in the order in which they were given.
    answers: list[Answer]

    @property
    def coming(self) -> list[Member]:
        return [answer.member for answer in self.answers if answer.going]

    def answer_of(self, member_id: int) -> bool | None:
        return next((answer.going for answer in self.answers if answer.member_id == member_id), None)


def occurrences(since: datetime, until: datetime) -> list[Occurrence]:
    """All that will take place in open clubs, starting from `since` and before `until`, soonest first."""
    nights = nights_between(Evening.objects.filter(club__closed=False), since, until)
    return with_answers(night for night in nights if not night.skipped)


def nights_between(evenings: QuerySet[Evening], since: datetime, until: datetime) -> list[Night]:
    """Soonest first, with the skipped ones. Those that have no row are not given one."""
    in_window = Night.objects.filter(starts_at__gte=since, starts_at__lt=until)
    planned = Q(cancelled=False, first_day__lte=(until + _SLACK).date()) & (
        Q(weekly=True) | Q(first_day__gte=(since - _SLACK).date())
    )
    plans = evenings.filter(planned | Q(pk__in=in_window.values("evening"))).select_related("club").in_bulk()
    due = (as_planned(one, number) for one in plans.values() for number in _numbers_near(one, since, until))
    nights = {(one.evening_id, one.number): one for one in due if since <= one.starts_at < until}
    # A row may have been moved out of the window, as well as into it.
    replacing = Q(evening__in={pk for pk, _ in nights}, number__in={number for _, number in nights})
    for night in Night.objects.filter(Q(pk__in=in_window) | replacing, evening__in=plans):
        night.evening = plans[night.evening_id]
        nights[night.evening_id, night.number] = night
    return sorted(
        (night for night in nights.values() if since <= night.starts_at < until),
        key=lambda night: (night.starts_at, night.evening_id),
    )


def to_come(evenings: QuerySet[Evening], within: timedelta = limits.AHEAD) -> list[Night]:
    """With any that is under way."""
    now = timezone.now()
    return nights_between(evenings, now - limits.LASTS, now + within)


def next_of_each(evenings: QuerySet[Evening], within: timedelta = limits.AHEAD) -> list[Night]:
    """Soonest first. Pages ask often, so it looks far ahead only for those that have no date soon."""
    soonest: dict[int, Night] = {}
    for reach in sorted({min(_SOON, within), within}):
        for night in to_come(evenings.exclude(pk__in=list(soonest)), reach):
            if not night.skipped:
                soonest.setdefault(night.evening_id, night)
    return list(soonest.values())


def evening_of(club: Club, evening_id: int) -> Evening:
    return first_or_refuse(club.evenings.filter(pk=evening_id), refusals.UNKNOWN)


def night_of(club: Club, evening_id: int, number: int) -> Night:
    """It may have no row yet."""
    evening = evening_of(club, evening_id)
    if stored := evening.nights.filter(number=number).first():
        return stored
    now = timezone.now()
    if number not in _numbers_near(evening, now - limits.KEPT_FOR, now + limits.AHEAD):
        raise RefusedError(refusals.CANCELLED if evening.cancelled else refusals.UNKNOWN)
    return as_planned(evening, number)


def as_planned(evening: Evening, number: int) -> Night:
    return Night(evening=evening, number=number, starts_at=evening.start_of(number), place=evening.place)


def with_answers(nights: Iterable[Night]) -> list[Occurrence]:
    wanted = list(nights)
    answers = defaultdict(list)
    given = Answer.objects.filter(
        night__in=[night.pk for night in wanted if night.pk], member__status=Member.Status.ACTIVE
    )
    for answer in given.select_related("member").order_by("at", "pk"):
        answers[answer.night_id].append(answer)
    return [Occurrence(night, answers[night.pk]) for night in wanted]


def _numbers_near(evening: Evening, since: datetime, until: datetime) -> Iterator[int]:
    first = evening.start_of(evening.first_number)
    weeks = range(max(0, (since - _SLACK - first) // _WEEK), (until + _SLACK - first) // _WEEK + 1)
    return filter(evening.has, (evening.first_number + week for week in weeks))
