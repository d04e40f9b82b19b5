"""Results that may be one match twice. They may also be two matches, so a member has the last word."""

from datetime import date, timedelta

from django.db.models import Q

from rooms.clubs.models import Change, Result, ResultQuerySet
from rooms.clubs.services import standings

#: A table or a tournament dates a result itself, and may do so after midnight.
_LEEWAY = timedelta(days=1)


def first_twin(result: Result) -> Result | None:
    """A rated result with the same pairs, score and day. A tournament may have been given its own later."""
    near = _near(result).rated().filter(Q(entered_by=None) | Q(played_on=result.played_on))
    later = _others(result).rated().filter(played_on__gt=result.played_on).exclude(event="")
    later = later.exclude(changes__kind=Change.Kind.PLAYED_ONLINE)
    return next((one for one in (*near, *later) if _score(one) == _score(result)), None)


def doubtful_twin(counted: Result, since: date) -> Result | None:
    """The club's latest twin of a tournament's result, if it is too far off to be held without asking."""
    if held_twin(counted) or _close_twins(counted):
        return None
    own = _others(counted).rated().filter(event="", played_on__range=(since, counted.played_on + _LEEWAY))
    return next((one for one in own.reverse() if _score(one) == _score(counted)), None)


def replace_twin(counted: Result, twin: Result) -> None:
    """They are one match, so the tournament's result takes its day and its place, and no rating moves."""
    Result.objects.filter(pk=counted.pk).update(
        season=twin.season_id, played_on=twin.played_on, entered_at=twin.entered_at
    )
    standings.fall_behind([counted.season_id])
    _set_unrated(twin, Result.Unrated.TWIN)


def hold_twin(counted: Result) -> None:
    """A tournament cannot wait for an answer, so the club's own twin of its result is unrated meanwhile."""
    if twins := _close_twins(counted):
        _set_unrated(min(twins, key=lambda one: abs(one.played_on - counted.played_on)), Result.Unrated.TWIN)


def release_twin(counted: Result) -> None:
    """Once the tournament's result is void, the club's own is the only record of the match."""
    if twin := held_twin(counted):
        _set_unrated(twin, "")


def held_twin(counted: Result) -> Result | None:
    """Whatever its score, since the tournament's may have been corrected since."""
    held = _near(counted).filter(unrated=Result.Unrated.TWIN, voided_by=None)
    return next((one for one in held if _score(one).keys() == _score(counted).keys()), None)


def _score(result: Result) -> dict[frozenset[int | None], int]:
    return {
        frozenset((result.a1_id, result.a2_id)): result.games_a,
        frozenset((result.b1_id, result.b2_id)): result.games_b,
    }


def _close_twins(counted: Result) -> list[Result]:
    own = _near(counted).rated().filter(event="", season=counted.season_id)
    return [one for one in own if _score(one) == _score(counted)]


def _near(result: Result) -> ResultQuerySet:
    return _others(result).filter(played_on__range=(result.played_on - _LEEWAY, result.played_on + _LEEWAY))


def _others(result: Result) -> ResultQuerySet:
    people = (result.a1_id, result.a2_id, result.b1_id, result.b2_id)
    return Result.objects.filter(club=result.club_id, a1__in=people).exclude(pk=result.pk).in_order()


def _set_unrated(result: Result, why: str) -> None:
    Result.objects.filter(pk=result.pk).update(unrated=why, version=result.version + 1)
    standings.fall_behind([result.season_id])
