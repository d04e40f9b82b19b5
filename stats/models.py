"""Results follow from stored play, and the rest from results, so these rows can be rebuilt."""

from django.conf import settings
from django.db import models

from games.models import Match

#: The `company` of play with another person. Otherwise it is the computers' level.
FRIENDS = "friends"
#: That of the daily game, which has a line of its own.
DAILY = "daily"


class HandResult(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hand_results")
    match = models.ForeignKey(Match, models.CASCADE, related_name="hand_results")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    #: What the hand adds to the player's totals; `stats.hands` names the keys.
    counts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number", "player"], name="one_result_per_hand")
        ]

    def __str__(self) -> str:
        return f"Hand {self.number} of match {self.match_id} for player {self.player_id}"


class Outcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    #: Given up, which counts as lost.
    LEFT = "left"
    #: Won mostly by a stand-in. It is listed, but not counted.
    STOOD_IN = "stood_in"
    #: Neither listed nor counted. The row only says that the player was there.
    VOID = "void"


COUNTED = (Outcome.WON, Outcome.LOST, Outcome.LEFT)


class MatchResult(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="match_results")
    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    #: The hand at which the match ended for this player.
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    company = models.CharField(max_length=10)
    level = models.CharField(max_length=10)
    length = models.CharField(max_length=10)
    hinted = models.BooleanField()
    #: [us, them] in piedras, games or vacas, by `length`; empty if the player did not see the end.
    score = models.JSONField(default=list)
    #: A match of one game was decided by an órdago, which leaves the piedras as they stood.
    by_ordago = models.BooleanField(default=False)
    # Player ids, which may be `FORMER_PLAYER`; null for a computer.
    partner = models.BigIntegerField(null=True)
    right_rival = models.BigIntegerField(null=True)
    left_rival = models.BigIntegerField(null=True)
    #: Of "own" and those three, the seats that no person played through to the end, computers' included.
    absent = models.JSONField(default=list)
    #: The date of a daily game, whenever it was finished.
    day = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_result_per_match")]
        indexes = [models.Index(fields=["player", "-at", "-match"], name="latest_results")]

    def __str__(self) -> str:
        return f"Match {self.match_id} for player {self.player_id}"

    @property
    def won(self) -> bool:
        return self.outcome == Outcome.WON

    @property
    def others(self) -> tuple[int | None, int | None, int | None]:
        return self.partner, self.right_rival, self.left_rival


class Career(models.Model):
    """A player's running totals, so that no page has to add up a history."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="career"
    )
    #: A `stats.totals.Totals`.
    totals = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Career of player {self.player_id}"


class Companion(models.Model):
    """A player's record with one partner, or against one rival."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="companions")
    is_partner = models.BooleanField()
    #: A player's id, or the level of a computer.
    who = models.CharField(max_length=20)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "is_partner", "who"], name="one_record_per_companion")
        ]
        indexes = [models.Index(fields=["player", "is_partner", "-played", "who"], name="usual_companions")]

    def __str__(self) -> str:
        return f"Player {self.player_id} and {self.who}"


class Unlock(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="unlocks")
    key = models.CharField(max_length=32)
    at = models.DateTimeField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="unlocks")
    #: The hand that earned it.
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_unlock_per_achievement")]

    def __str__(self) -> str:
        return f"{self.key} for player {self.player_id}"


class Honour(models.Model):
    """An achievement that no play shows, awarded to the winners or the losers of a match.

    Unlike the other rows here it cannot be rebuilt. It names no player, so it follows their results.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="honours")
    outcome = models.CharField(max_length=10, choices=Outcome)
    key = models.CharField(max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.key} for match {self.match_id}"
