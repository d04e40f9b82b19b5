"""What is remembered of a player's reviews. Only the progress with a mistake cannot be worked out again."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Match


class StudiedMatch(models.Model):
    """A finished match in which the player made a call. Until its review, the row is its place in line."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="studied_matches")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    ended_at = models.DateTimeField()
    #: That of the reviews which its counts and mistakes come from, or 0 while it has none.
    version = models.PositiveSmallIntegerField(default=0)
    #: A `games.study.habits.Counts`.
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "match"], name="one_study_per_match")]
        indexes = [models.Index(fields=["version", "-ended_at"], name="matches_to_review")]

    def __str__(self) -> str:
        return f"Match {self.match_id} studied for player {self.player_id}"


class Mistake(models.Model):
    studied = models.ForeignKey(StudiedMatch, models.CASCADE, related_name="mistakes")
    hand_number = models.PositiveIntegerField()
    #: The call's place among the hand's events.
    event = models.PositiveIntegerField()
    #: The chance of the game that it gave away.
    cost = models.FloatField()
    right_in_a_row = models.PositiveSmallIntegerField(default=0)
    #: A date in the player's zone. None until the first answer.
    due_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["studied", "hand_number", "event"], name="one_mistake_per_call")
        ]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("mistake", args=[self.pk])
