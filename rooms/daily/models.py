from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Match
from games.state.dealing import Seeded


class Day(models.Model):
    """It is made when somebody first plays it."""

    date = models.DateField(primary_key=True)
    #: Kept, so that a new secret key changes no day that has been played.
    seed = models.CharField(max_length=64)
    #: The share of its games that Hard wins from the player's seat. None until they have been played.
    par = models.FloatField(null=True)
    #: Of the day's computers, and so of its par.
    hard_edition = models.PositiveSmallIntegerField(default=1)

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def dealer(self) -> Seeded:
        return Seeded(self.seed, self.date, self.hard_edition)


class Attempt(models.Model):
    class Outcome(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        LOST = "lost"
        GIVEN_UP = "given_up"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts")
    day = models.ForeignKey(Day, models.PROTECT, related_name="attempts")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    practice = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PLAYING)
    #: Once it has ended: [us, them], which an órdago leaves as they stood.
    piedras = models.JSONField(default=list)
    by_ordago = models.BooleanField(default=False)
    #: For each finished hand, "won", "lost" or "level".
    hands = models.JSONField(default=list)
    #: The review's score for the decisions. A game that was given up gets none.
    score = models.FloatField(null=True)
    #: The `scores.EDITION` that made the score. The first stored none.
    edition = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"], condition=Q(practice=False), name="one_attempt_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("daily-result", args=[self.match_id])

    @property
    def playing(self) -> bool:
        return self.outcome == Attempt.Outcome.PLAYING

    @property
    def played_out(self) -> bool:
        return self.outcome in (Attempt.Outcome.WON, Attempt.Outcome.LOST)
