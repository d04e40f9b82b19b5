"""Results that may be one match twice. They may also be two matches, so a member has the last word."""

from datetime import timedelta

from django.db.models import Q

from rooms.clubs.models import Result, ResultQuerySet
from rooms.clubs.services import standings

#: A table or a tournament dates a result itself, and may do so after midnight.
_LEEWAY = timedelta(days=1)


def first_twin(result: Result) -> Result | None:
    """A rated result with the same pairs, score and day."""
    near = _near(result).rated().filter(Q(entered_by=None) | Q(played_on=result.played_on))
    return next((one for one in near if _score(one) == _score(result)), None)


def hold_twin(counted: Result) -> None:
    """A tournament cannot wait for an answer, so the club's own twin of its result is unrated meanwhile."""
    own = _near(counted).rated().filter(event="")
    twins = [one for one in own if _score(one) == _score(counted)]
    if twins:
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


def _near(result: Result) -> ResultQuerySet:
    days = (result.played_on - _LEEWAY, result.played_on + _LEEWAY)
    people = (result.a1_id, result.a2_id, result.b1_id, result.b2_id)
    others = Result.objects.filter(club=result.club_id, played_on__range=days, a1__in=people)
    return others.exclude(pk=result.pk).in_order()


def _set_unrated(result: Result, why: str) -> None:
    Result.objects.filter(pk=result.pk).update(unrated=why, version=result.version + 1)
    standings.fall_behind([result.season_id])
