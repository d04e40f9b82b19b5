import secrets
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rooms.clubs.models import Club, Member
from rooms.evenings import limits
from rooms.models import Room


def new_key() -> str:
    return secrets.token_hex(16)


class Evening(models.Model):
    """A plan to meet, once or every week. Its dates are numbered, and keep their numbers when they move."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    #: Calendars know it by this.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    #: The plan holds from this date on. Earlier ones are as their `Night` says.
    first_number = models.PositiveIntegerField(default=1)
    #: That date, by the clocks of `time_zone`, so that the hour stays when summer time changes.
    first_day = models.DateField()
    hour = models.TimeField()
    time_zone = models.CharField(max_length=64)
    weekly = models.BooleanField(default=False)
    #: Empty for an evening online.
    place = models.CharField(max_length=limits.PLACE_LENGTH, blank=True)
    cancelled = models.BooleanField(default=False)
    #: Moves with every change to the plan or to one of its dates.
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Evening {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("evening", args=[self.club.code, self.pk])

    def has(self, number: int) -> bool:
        return not self.cancelled and (
            number >= self.first_number if self.weekly else number == self.first_number
        )

    def start_of(self, number: int) -> datetime:
        day = self.first_day + timedelta(weeks=number - self.first_number)
        return datetime.combine(day, self.hour, ZoneInfo(self.time_zone)).astimezone(UTC)


class Night(models.Model):
    """One date of an evening. It has a row only once there is something to keep about it."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    starts_at = models.DateTimeField(db_index=True)
    place = models.CharField(max_length=limits.PLACE_LENGTH, blank=True)
    skipped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["evening", "number"], name="one_night_per_number")]

    def __str__(self) -> str:
        return f"Night {self.number} of evening {self.evening_id}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.evening.club.code, self.evening_id, self.number])

    @property
    def key(self) -> str:
        """The same with a row or without, and wherever the date moves."""
        return f"{self.evening.key}-{self.number}"

    @property
    def opens_at(self) -> datetime:
        return self.starts_at - limits.OPENS_BEFORE

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + limits.LASTS

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def is_on(self) -> bool:
        return not self.skipped and self.opens_at <= timezone.now() < self.ends_at


class Answer(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="evening_answers")
    going = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_answer_per_night")]

    def __str__(self) -> str:
        return f"Answer {self.pk}"


class Table(models.Model):
    """Four people for one round of a night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    #: None at a place.
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="+")
    seated_at = models.DateTimeField(default=timezone.now)
    #: The key of the club's result, once that has been typed in.
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["night", "round", "number"], name="one_table_per_round_and_number"
            )
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"


class Turn(models.Model):
    """Where someone who was there spent a round."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="turns")
    round = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="evening_turns")
    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="turns")
    #: None for someone who sits the round out, and waits at that table.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    #: They have been taken to their table online, which happens only once.
    taken = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Turn {self.pk}"


class Feed(models.Model):
    """The secret address of a player's calendar. Two players who are combined keep both of theirs."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="calendar_feeds")
    secret = models.CharField(max_length=32, unique=True, default=new_key)
    #: Calendar programs ask for none.
    language = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Feed {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("calendar-feed", args=[self.secret])
