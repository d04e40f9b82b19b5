"""Which of the scorekeeper's matches have gone to a fixture, so that none is recorded twice."""

from typing import Any

from django.dispatch import receiver

from rooms.clubs.services.results import key_asked
from rooms.tournaments.models import Arrangement


def taken_by(key: str) -> Arrangement | None:
    return Arrangement.objects.filter(score_key=key).first() if key else None


@receiver(key_asked)
def is_taken(key: str, **_: Any) -> bool:
    return taken_by(key) is not None
