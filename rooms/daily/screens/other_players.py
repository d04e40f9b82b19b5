"""How everyone else did on a day, as figures. Practice is left out."""

from django.db.models import Avg, Count, Max, Q
from msgspec import Struct

from rooms.daily.models import Attempt


class Field(Struct, frozen=True):
    """The other players whose attempt is over."""

    size: int
    won: int
    #: Those who have a score, and those of them who are below the player's.
    scored: int
    below: int
    average: float | None

    @property
    def share_won(self) -> float:
        return self.won / self.size


def field_of(attempt: Attempt) -> Field:
    """Only scores of the attempt's own edition count, or of the latest while it has none."""
    over = Attempt.objects.filter(day=attempt.day_id, practice=False).exclude(outcome=Attempt.Outcome.PLAYING)
    others = over.exclude(player=attempt.player_id)
    latest = others.aggregate(latest=Max("edition", default=0))["latest"]
    alike = Q(edition=latest if attempt.score is None else attempt.edition)
    figures = others.aggregate(
        size=Count("pk"),
        won=Count("pk", filter=Q(outcome=Attempt.Outcome.WON)),
        scored=Count("score", filter=alike),
        below=Count("pk", filter=alike & Q(score__lt=attempt.score or 0)),
        average=Avg("score", filter=alike),
    )
    return Field(**figures)
