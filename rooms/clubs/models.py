import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import NAME_LENGTH
from accounts.text import isolated
from games.models import Match
from rooms.clubs import limits
from rooms.common import codes
from rooms.models import Room

SLOTS = ("a1", "a2", "b1", "b2")


class Club(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    #: A `games.state.table.Setup`: the terms on which its tables open.
    setup = models.JSONField(default=dict)
    #: Its members can still read it.
    closed = models.BooleanField(default=False)
    #: The site's operator closed it, so its admins cannot open it.
    barred = models.BooleanField(default=False, db_default=False)
    #: Moves with every change, so that an open page can tell whether it has missed one.
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])


class FormerCode(models.Model):
    """A link that was replaced. It still leads members in, and tells others what happened."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=codes.LENGTH, unique=True)

    def __str__(self) -> str:
        return self.code


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.ACTIVE)

    def with_browsers(self) -> "MemberQuerySet":
        return self.active().exclude(player=None)


class Member(models.Model):
    """A name in a club. Results belong to it, so they outlast the browser or the player behind it."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"
        #: Their player was deleted. The row has no name, and stays for the others' ratings.
        DELETED = "deleted"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    #: None for a member who is just a name.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="club_members"
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: The name without case or accents, which folding can lengthen.
    folded = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    admin = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    #: Those that ended between their leaving and their coming back.
    missed_seasons: "models.ManyToManyField[Season, models.Model]" = models.ManyToManyField(
        "Season", blank=True, related_name="+"
    )
    #: When they last had the club's page open.
    seen_at = models.DateTimeField(null=True, blank=True)
    #: When they last put off naming a second admin.
    put_off_at = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_name_per_player_and_club"),
            models.UniqueConstraint(fields=["club", "folded"], condition=~Q(name=""), name="no_namesakes"),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.status == Member.Status.ACTIVE

    @property
    def shown(self) -> str:
        """Safe to put in any sentence."""
        return isolated(self.name) or _("A former player")


def new_claim_number() -> int:
    return 100 + secrets.randbelow(900)


class Claim(models.Model):
    """A player's request to take over a member's name."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_claims")
    #: Both ends are shown it, so that the admin can tell their friend's request from a stranger's.
    number = models.PositiveSmallIntegerField(default=new_claim_number)
    refused = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    #: For an admin's name: the members who have approved, and when it takes effect if enough have.
    approvers = models.ManyToManyField(Member, blank=True, related_name="approved_claims")
    due_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class PersonalLink(models.Model):
    """An admin's approval in advance: whoever opens it may take the member's name, once."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="personal_link")
    made_by = models.ForeignKey(Member, models.CASCADE, related_name="links_made")
    #: The secret's hash.
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Link {self.pk}"


class AccessEntry(models.Model):
    """A line in the record of how names and the admin's role changed hands. Every member can read it."""

    class Kind(models.TextChoices):
        LINK_MADE = "link_made"
        LINK_CANCELLED = "link_cancelled"
        LINK_USED = "link_used"
        APPROVED = "approved"
        APPROVED_BY_MEMBERS = "approved_by_members"
        INHERITED = "inherited"
        BROUGHT_BACK = "brought_back"
        #: By the site's operator.
        APPOINTED = "appointed"

    member = models.ForeignKey(Member, models.CASCADE, related_name="access_entries")
    kind = models.CharField(max_length=20, choices=Kind)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="access_given")
    at = models.DateTimeField(default=timezone.now)
    #: It happened without the member, who is told until they dismiss it.
    unread = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Access entry {self.pk}"


class Table(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Room {self.room_id} of club {self.club_id}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    started_on = models.DateField()
    ended_at = models.DateTimeField(null=True, blank=True)
    #: How often its results have changed, and how many of those changes its standings include.
    changes = models.PositiveIntegerField(default=0)
    counted = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_per_number")]

    def __str__(self) -> str:
        return f"Season {self.number} of club {self.club_id}"

    @property
    def is_counted(self) -> bool:
        return self.counted == self.changes


def _member() -> "models.ForeignKey[Member | None, Member | None]":
    return models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")


class ResultQuerySet(models.QuerySet["Result"]):
    def rated(self) -> "ResultQuerySet":
        return self.filter(ended=True, unrated="", voided_by=None)

    def in_order(self) -> "ResultQuerySet":
        return self.order_by("played_on", "entered_at", "pk")

    def of(self, member: Member) -> "ResultQuerySet":
        return self.filter(Q(a1=member) | Q(a2=member) | Q(b1=member) | Q(b2=member))


class Result(models.Model):
    """The truth from which ratings are derived. A match played online has one from its deal on."""

    class Unrated(models.TextChoices):
        COMPUTERS = "computers"
        GUESTS = "guests"
        SOMEONE_AWAY = "someone_away"
        #: A stand-in made most of a winner's calls.
        STOOD_IN = "stood_in"
        #: A player was removed from the club during the match.
        INTERRUPTED = "interrupted"
        #: A tournament has since counted what seems to be the same match.
        TWIN = "twin"

    #: Every column that names a member.
    MEMBERS = (*SLOTS, "left_by", "entered_by", "voided_by")

    club = models.ForeignKey(Club, models.CASCADE, related_name="results")
    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    #: None for a guest or a computer.
    a1 = _member()
    a2 = _member()
    b1 = _member()
    b2 = _member()
    #: The slots that computers had.
    computers = models.JSONField(default=list, blank=True)
    games_a = models.PositiveSmallIntegerField(default=0)
    games_b = models.PositiveSmallIntegerField(default=0)
    #: The games may say otherwise, if the match was lost by leaving it.
    a_won = models.BooleanField(default=False)
    left_by = _member()
    played_on = models.DateField()
    ended = models.BooleanField(default=True)
    unrated = models.CharField(max_length=16, choices=Unrated, blank=True, default="")

    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    #: The name of the tournament that it came from.
    event = models.CharField(max_length=80, blank=True, default="")
    #: None if it was played online, or came from an event.
    entered_by = _member()
    entered_at = models.DateTimeField(default=timezone.now)
    voided_by = _member()
    version = models.PositiveIntegerField(default=0)
    #: Names the form or the scorekeeper's match that it came from, so that sending it again adds nothing.
    key = models.CharField(max_length=32, unique=True, null=True, blank=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["club", "played_on", "entered_at"], name="results_of_club"),
            models.Index(fields=["season", "played_on", "entered_at"], name="results_of_season"),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def is_rated(self) -> bool:
        return self.ended and not self.unrated and self.voided_by_id is None

    def may_be_changed_by(self, member: Member) -> bool:
        return member.admin or self.entered_by_id == member.pk


class TwinKey(models.Model):
    """A scorekeeper's match that a member said was this result, so that it waits to be sent no longer."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="twin_keys")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"A key of result {self.result_id}"


class Change(models.Model):
    """Who did what to a result. Whoever typed it in is in the result itself."""

    class Kind(models.TextChoices):
        CORRECTED = "corrected"
        VOIDED = "voided"
        RESTORED = "restored"
        # In the event that it came from:
        ENTERED = "entered"
        PLAYED_ONLINE = "played_online"
        TAKEN_BACK = "taken_back"

    result = models.ForeignKey(Result, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=16, choices=Kind)
    #: None for `PLAYED_ONLINE`.
    by = _member()

    def __str__(self) -> str:
        return f"Change {self.pk}"


class Standing(models.Model):
    """A `stats.ratings.Record`. It can be thrown away and counted again from the results."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="standings")
    mu = models.FloatField()
    sigma = models.FloatField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    form = models.CharField(max_length=10)
    history = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="one_standing_per_season")]

    def __str__(self) -> str:
        return f"Member {self.member_id} in season {self.season_id}"
