"""Which of the scorekeeper's matches have gone to a fixture, so that none is recorded twice."""

from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import RefusedError
from rooms.tournaments.models import Arrangement, ScoreKey, Tournament

USED = _("That score has already been sent for another match. If this one ended the same way, save it again.")


def taken_by(key: str) -> Arrangement | None:
    return Arrangement.objects.filter(score_keys__key=key).first() if key else None


def is_of_another(tournament: Tournament, fixture_id: int, key: str) -> bool:
    taken = taken_by(key)
    return taken is not None and (taken.tournament_id, taken.fixture) != (tournament.pk, fixture_id)


def require_free(tournament: Tournament, fixture_id: int, key: str) -> None:
    if is_of_another(tournament, fixture_id, key):
        raise RefusedError(USED)


def note(tournament: Tournament, fixture_id: int, key: str) -> None:
    arrangement, _created = tournament.arrangements.get_or_create(fixture=fixture_id)
    ScoreKey.objects.get_or_create(key=key, defaults={"arrangement": arrangement})
