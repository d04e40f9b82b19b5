import secrets
from functools import cached_property
from typing import TypeVar

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.text import isolated
from games.engine.record import UnknownRulesError
from games.models import Match, Share
from games.state.table import Setup
from rooms.clubs.models import Club, Member
from rooms.models import Room
from rooms.terms.setup import read_setup
from rooms.tournaments import limits
from rooms.tournaments.formats.records import Contest, Fixture, Plan, Seating

CODE_LENGTH, SECRET_LENGTH = 16, 24
#: Nothing that a chat app takes for formatting, or a reader for another letter.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_Stored = TypeVar("_Stored", Plan, Contest, Seating)


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(CODE_LENGTH))


def new_secret() -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(SECRET_LENGTH))


def _read(stored: str, kind: type[_Stored]) -> _Stored:
    try:
        return msgspec.json.decode(stored, type=kind)
    except msgspec.ValidationError as error:
        raise UnknownRulesError(
            f"this version of Mus does not know the tournament's rules: {error}"
        ) from None


class Tournament(models.Model):
    class SignUp(models.TextChoices):
        PAIRS = "pairs"
        SINGLES = "singles"
        CLOSED = "closed"

    class Venue(models.TextChoices):
        EITHER = "either"
        CARDS = "cards"
        ONLINE = "online"

    name = models.CharField(max_length=limits.NAME_LENGTH)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="+")
    #: A `Plan`, as JSON.
    planned = models.TextField(default="{}")
    #: A `Contest`, as JSON, from the draw on. In one column even 16,000 fixtures are read in milliseconds.
    drawn = models.TextField(blank=True, default="")
    #: A `Seating`, as JSON.
    seated = models.TextField(default="{}")
    #: When the clock alone will next change the seating.
    reseat_at = models.DateTimeField(null=True, blank=True, db_index=True)
    #: With None, there is a table for every match.
    table_count = models.PositiveSmallIntegerField(null=True, blank=True)
    #: As on paper: tables have fixed numbers, and a round waits for the one before it.
    by_rounds = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True)
    #: It only warns.
    ends_by = models.DateTimeField(null=True, blank=True)
    #: The fixtures' ids that went to draws which were undone.
    undone_fixtures = models.PositiveIntegerField(default=0)
    #: Each a `games.state.table.Setup`.
    setup = models.JSONField(default=dict)
    final_setup = models.JSONField(null=True, blank=True)
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.PAIRS)
    venue = models.CharField(max_length=10, choices=Venue, default=Venue.EITHER)
    watchers = models.BooleanField(default=False)
    grace_minutes = models.PositiveSmallIntegerField(default=15)
    time_zone = models.CharField(max_length=64, default="UTC")
    #: Moves with every change, so that an open page can tell whether it has missed one.
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Tournament {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def plan(self) -> Plan:
        return _read(self.planned, Plan)

    @property
    def partners_are_chosen(self) -> bool:
        """By the players, as against by lot or by an organiser."""
        return self.sign_up == self.SignUp.PAIRS

    @property
    def takes_entries(self) -> bool:
        """From the players themselves."""
        return not self.drawn and self.sign_up != self.SignUp.CLOSED

    @cached_property
    def contest(self) -> Contest | None:
        return _read(self.drawn, Contest) if self.drawn else None

    @cached_property
    def seating(self) -> Seating:
        return _read(self.seated, Seating)

    def store(self, contest: Contest | None) -> None:
        self.drawn = msgspec.json.encode(contest).decode() if contest else ""
        self.contest = contest
        self.save(update_fields=["drawn"])

    def terms_of(self, fixture: Fixture) -> Setup:
        return read_setup(self.final_setup if fixture.final and self.final_setup else self.setup)


class FormerCode(models.Model):
    """Of a public link that was replaced. It still leads those who belong to the new one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"Former code of tournament {self.tournament_id}"


class Organiser(models.Model):
    """One secret link, and the browsers that have opened it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")
    #: From 1, the founder.
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=SECRET_LENGTH, unique=True, default=new_secret)
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organising")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_organiser_per_number")
        ]

    def __str__(self) -> str:
        return f"Organiser {self.number} of tournament {self.tournament_id}"

    def get_absolute_url(self) -> str:
        return reverse("organiser-link", args=[self.secret])


class Pair(models.Model):
    """Before the draw it may have one entrant, who is waiting for a partner."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairs")
    #: What it goes by, if it was entered without its players' names.
    team = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")

    def __str__(self) -> str:
        return f"Pair {self.pk}"


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def playing(self) -> "EntrantQuerySet":
        return self.filter(replaced=False).order_by("pk")


class Entrant(models.Model):
    """A name in a tournament. It needs no browser, and outlasts the one that it has."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    #: In the tournament's club. `player` is their browser, unless the pair's link took the entry to another.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="entries")
    #: Empty once their player has been deleted.
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    folded = models.TextField(blank=True)
    #: It opens their pair, whichever that is, so a link that was sent outlasts the drawing of partners.
    secret = models.CharField(max_length=SECRET_LENGTH, unique=True, default=new_secret)
    #: A substitute has their place.
    replaced = models.BooleanField(default=False)
    #: One of a team, whose `name` is the team's and a number until they give their own.
    unnamed = models.BooleanField(default=False)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"], condition=Q(replaced=False), name="one_entry_per_player"
            ),
            models.UniqueConstraint(
                fields=["tournament", "member"], condition=Q(replaced=False), name="one_entry_per_member"
            ),
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("pair-link", args=[self.secret])

    @property
    def shown(self) -> str:
        """Safe to put in any sentence."""
        return isolated(self.name) or _("A former player")


class Round(models.Model):
    """A round has a row only if it has times."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"Round {self.number} of tournament {self.tournament_id}"


class Arrangement(models.Model):
    """An open fixture has a row only if it has a time or table of its own, or a result to confirm."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="arrangements")
    fixture = models.PositiveIntegerField()
    starts_at = models.DateTimeField(null=True, blank=True)
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    #: [games_a, games_b], as `proposed_by` has typed them.
    proposal = models.JSONField(null=True, blank=True)
    proposed_by = models.ForeignKey(Pair, models.CASCADE, null=True, blank=True, related_name="+")
    #: The different score that the other pair sent before it, and has not given up.
    disputed = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "fixture"], name="one_arrangement_per_fixture")
        ]

    def __str__(self) -> str:
        return f"Fixture {self.fixture} of tournament {self.tournament_id}"


class ScoreKey(models.Model):
    """A scorekeeper's match that was sent to a fixture. Each pair may have kept its own."""

    arrangement = models.ForeignKey(Arrangement, models.CASCADE, related_name="score_keys")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"Score key {self.pk}"


class Claim(models.Model):
    """A pair's claim to a walkover in an open fixture, until an organiser has judged it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="claims")
    fixture = models.PositiveIntegerField()
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="+")
    #: The match has no time, so the pair only tells that it is waiting at the online table.
    only_waiting = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "pair"], name="one_claim_per_pair")]

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class FixtureRoom(models.Model):
    """An online table. A fixture has another only if it has to be played again."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixture_rooms")
    fixture = models.PositiveIntegerField()
    a = models.ForeignKey(Pair, models.CASCADE, related_name="+")
    b = models.ForeignKey(Pair, models.CASCADE, related_name="+")
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    #: Set once the match has been played to its end.
    replay = models.OneToOneField(Share, models.SET_NULL, null=True, blank=True, related_name="+")
    #: A copy of the fixture's time, since a room reads it often and should not read the contest.
    starts_at = models.DateTimeField(null=True, blank=True)
    #: Its turn has not come, so it may be entered but is not dealt.
    on_hold = models.BooleanField(default=False)
    #: When its turn comes by the clock, if that was still ahead when it was last looked at.
    not_before = models.DateTimeField(null=True, blank=True)
    #: Whether what happens at it can still decide the fixture.
    current = models.BooleanField(default=True)
    #: 0 for pair `a`, 1 for `b`.
    walkover_for = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "fixture"], condition=Q(current=True), name="one_sitting_per_fixture"
            )
        ]

    def __str__(self) -> str:
        return f"Room {self.room_id} of tournament {self.tournament_id}"

    @property
    def pair_ids(self) -> tuple[int, int]:
        return self.a_id, self.b_id


class Event(models.Model):
    """A line of the public log. It points to names, so that a deleted one goes from here too."""

    class Kind(models.TextChoices):
        PARTNERS_DRAWN = "partners_drawn"
        DRAWN = "drawn"
        DRAW_UNDONE = "draw_undone"
        PAIRED = "paired"
        PROPOSED = "proposed"
        CONFIRMED = "confirmed"
        ENTERED = "entered"
        CORRECTED = "corrected"
        CLEARED = "cleared"
        PLAYED_ONLINE = "played_online"
        CLAIMED = "claimed"
        CLAIM_REFERRED = "claim_referred"
        CLAIM_REFUSED = "claim_refused"
        WAITING = "waiting"
        LEFT_TABLE = "left_table"
        DROPPED = "dropped"
        LATE_ENTRY = "late_entry"
        WITHDREW = "withdrew"
        REINSTATED = "reinstated"
        SUBSTITUTED = "substituted"
        RENAMED = "renamed"
        NEW_BROWSER = "new_browser"
        ROUND_TIMED = "round_timed"
        FIXTURE_MOVED = "fixture_moved"
        TERMS_CHANGED = "terms_changed"
        GRACE_CHANGED = "grace_changed"
        #: By the site's operator.
        NEW_ORGANISER = "new_organiser"
        WON = "won"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=20, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    #: Who did it. With neither, it followed by itself.
    by_organiser = models.PositiveSmallIntegerField(null=True, blank=True)
    by_entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    about = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="events")
    #: For `PAIRED`, the first of the new fixtures.
    fixture = models.PositiveIntegerField(null=True, blank=True)
    #: `journal` reads them.
    details = models.JSONField(default=dict, blank=True)

    class Meta:
        indexes = [models.Index(fields=["tournament", "kind", "fixture"], name="events_of_a_kind")]

    def __str__(self) -> str:
        return f"Event {self.pk}"
