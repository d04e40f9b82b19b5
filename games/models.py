"""How matches are stored. Only `games.store` reads and writes a match in play."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.record import FORMAT_VERSION
from games.engine.talk import NO_CANDOUR, Candour


def no_candour() -> Candour:
    return NO_CANDOUR


class Match(models.Model):
    """The JSON fields hold the structs of the same names in `games.state.table.Table`."""

    reyes = models.PositiveSmallIntegerField()
    target = models.PositiveSmallIntegerField()
    length = models.CharField(max_length=10)
    games_per_vaca = models.PositiveSmallIntegerField()
    corrido = models.BooleanField()
    senas = models.BooleanField()
    level = models.CharField(max_length=10)
    turn_clock = models.PositiveSmallIntegerField()
    lesson = models.BooleanField(default=False)
    #: A `games.terms.Terms`: whatever has no column, where it is not the default.
    terms = models.JSONField(default=dict)
    gaze_seed = models.CharField(max_length=32)

    version = models.PositiveIntegerField()
    hand_number = models.PositiveIntegerField()
    standing = models.JSONField()
    tallies = models.JSONField()
    candour = models.JSONField(default=no_candour)
    departures = models.JSONField()
    notices = models.JSONField(default=list)
    ready = models.JSONField()
    deferred = models.JSONField()
    watches = models.JSONField()
    opens_at = models.DateTimeField()
    senas_at = models.DateTimeField()
    spoke_at = models.DateTimeField()
    woke_at = models.DateTimeField()
    closed = models.BooleanField()

    started_at = models.DateTimeField()
    #: Set with no `winner` when the match was abandoned.
    ended_at = models.DateTimeField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.pk}"


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    bot = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    stand_in = models.BooleanField(default=False)
    reserved = models.BooleanField(default=False)
    heir = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_seat_per_position")]

    def __str__(self) -> str:
        return f"Seat {self.position} of match {self.match_id}"


class Hand(models.Model):
    """The record is the truth about a hand; the other fields hold what a replay cannot tell."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    record = models.JSONField()
    dealt_to = models.JSONField()
    #: One `Author` for each call of the record.
    authors = models.JSONField()
    #: Hints taken, as [seat, number of calls made so far].
    hints = models.JSONField(default=list)
    #: One `games.engine.talk.Spoken` for each phrase said to a partner. It names seats, never players.
    talk = models.JSONField(default=list)
    #: {"score": [a, b], "winner": the pair that won the game or null}, once the hand is over.
    #: Newer rows also have "played_by": by seat, the `Source` that was playing it then.
    result = models.JSONField(null=True)
    dealt_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_hand_per_number")]

    def __str__(self) -> str:
        return f"Hand {self.number} of match {self.match_id}"


class Sena(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="senas")
    seat = models.PositiveSmallIntegerField()
    sena = models.CharField(max_length=16)
    mus_round = models.PositiveIntegerField()
    #: How many calls had been made when it was sent.
    after_call = models.PositiveIntegerField()
    seen_by = models.JSONField()
    #: The seats that no person was playing at that moment; null in older rows.
    computers = models.JSONField(null=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Seña {self.pk}"


class Review(models.Model):
    """One seat's decisions in a finished hand, kept so that a review never changes."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="reviews")
    seat = models.PositiveSmallIntegerField()
    #: A `games.study.review.HandReview`.
    findings = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_review_per_seat")]

    def __str__(self) -> str:
        return f"Review of seat {self.seat} in hand {self.hand_id}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Share(models.Model):
    """A link that shows a match, or one of its hands, to whoever has it. Revoking deletes it."""

    WHOLE_MATCH = 0

    token = models.CharField(max_length=22, unique=True, default=new_token)
    match = models.ForeignKey(Match, models.CASCADE, related_name="shares")
    hand_number = models.PositiveIntegerField(default=WHOLE_MATCH)
    #: None for the link that a tournament gives to its match.
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="shares")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["creator", "match", "hand_number"], name="one_share_per_subject")
        ]

    def __str__(self) -> str:
        return f"Share {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])
