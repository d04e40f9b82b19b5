from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.compiled import Ago
from games.models import Match
from rooms.common import codes

IDLE_LIFETIME = timedelta(days=90)


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> "RoomQuerySet":
        return self.filter(closed=False, active_at__gt=Ago(IDLE_LIFETIME))


class Room(models.Model):
    """One page and one socket. A closed room keeps its row, so that its link can say what happened."""

    class Progress(models.TextChoices):
        DEALT = "dealt"
        WALKOVER = "walkover"
        #: A player left the match.
        FORFEITED = "forfeited"
        CALLED_OFF = "called_off"

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    #: A player's own table against the computer, which nobody else can enter.
    solo = models.BooleanField(default=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: A `games.state.table.Setup`, for the next match.
    setup = models.JSONField(default=dict)
    locked = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    #: Opened for something that wants to know of its matches: see `sponsors`.
    sponsored = models.BooleanField(default=False)
    #: The sponsor's own code when it opened this room. Once that is replaced, the room invites no more.
    sponsor_code = models.CharField(max_length=codes.LENGTH, blank=True, default="")
    #: How far a booked room's one match has got. Once this is set, the room never deals again.
    progress = models.CharField(max_length=10, choices=Progress, blank=True, default="")
    #: In a booked room, when the server's latest outage ended. No absence counts from before then.
    grace_from = models.DateTimeField(null=True, blank=True)
    #: None while the room is in its lobby.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    matches = models.ManyToManyField(Match, related_name="rooms")
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = RoomQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def is_open(self) -> bool:
        return not self.closed and self.active_at > timezone.now() - IDLE_LIFETIME


class Member(models.Model):
    class Status(models.TextChoices):
        INSIDE = "inside"
        #: Asking for their seat back in a locked or full room, and shown nothing until they get it.
        AT_DOOR = "at_door"
        #: Refused at the door, or put out of a booked room. The row stays so that the invitation can say why.
        OUTSIDE = "outside"
        REMOVED = "removed"

    class Answer(models.TextChoices):
        GRANTED = "granted"
        REFUSED = "refused"
        #: The seat's holder came back, stood up or left.
        LAPSED = "lapsed"

    ATTENDING = (Status.INSIDE, Status.AT_DOOR)

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.INSIDE)
    #: The seat in the lobby. During a match, the match's own seats are the truth.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The seat that this member says is theirs, from another browser.
    claim = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Who this member says they are, if that person has no seat.
    claimed = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    #: Who the sponsor says that this member is. They take that place once no match in play holds it.
    inherits = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    #: Whose place this member takes as soon as the seat has passed, their claim having been approved.
    succeeds = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    #: What became of their last claim, until they have read it.
    claim_answer = models.CharField(max_length=10, choices=Answer, blank=True, default="")
    wants_rematch = models.BooleanField(default=False)
    #: For a booked room's match.
    ready = models.BooleanField(default=False)
    #: Being ready, they would start before the match's time. It takes all four.
    starts_early = models.BooleanField(default=False)
    #: When they dropped out, if they were ready and then stayed away too long to remain so.
    ready_until = models.DateTimeField(null=True, blank=True)
    #: Has given up their seat since the match ended. The match itself keeps its players.
    stood_up = models.BooleanField(default=False)
    #: They are reading the review, say, and a rematch waits for them this long even if their page sleeps.
    expected_until = models.DateTimeField(null=True, blank=True)
    #: Set while they are in the queue for a seat, rather than just watching.
    waiting_since = models.DateTimeField(null=True, blank=True)
    #: None if they have sat since they joined.
    sitting_since = models.DateTimeField(null=True, blank=True)
    #: The cards that fell to them when partners were drawn for the next match.
    drew = models.CharField(max_length=80, blank=True, default="")
    #: The second table at which they have been seated, until they get there.
    sent_to = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="+")
    #: The ids of the players whose chat this member does not want.
    muted = models.JSONField(default=list, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_membership_per_room"),
            models.UniqueConstraint(fields=["room", "seat"], name="one_member_per_seat"),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in room {self.room_id}"


class Alias(models.Model):
    """In this room, `player` is an earlier browser of the person who is now `same_as`."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="aliases")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="aliases")
    same_as = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_alias_per_room")]

    def __str__(self) -> str:
        return f"Player {self.player_id} as {self.same_as_id} in room {self.room_id}"


class Connection(models.Model):
    """A socket's lease. A process that dies says no goodbyes, so presence runs out unless it is renewed."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="connections")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Connection {self.pk}"


class Message(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="messages")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="messages")
    text = models.TextField(blank=True)
    #: The key of a quick phrase, which each reader gets in their own language.
    phrase = models.CharField(max_length=24, blank=True)
    #: Made up by the page, which sends a line again if it never saw it arrive.
    key = models.CharField(max_length=24, blank=True, default="")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message {self.pk}"
