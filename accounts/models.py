import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAME_LENGTH = 24
FACES = 12
#: The first so many faces are characters who can be chosen as a partner.
PARTNERS = 6
#: Takes a deleted player's id in the matches that others keep.
FORMER_PLAYER = 0


class Deck(models.TextChoices):
    SPANISH = "spanish", _("Spanish")
    FRENCH = "french", _("French")


class TableSize(models.TextChoices):
    STANDARD = "standard", pgettext_lazy("size of the table", "Standard")
    LARGE = "large", pgettext_lazy("size of the table", "Large")


class Speed(models.TextChoices):
    CALM = "calm", _("Calm")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class Switch(models.TextChoices):
    ON = "on", _("On")
    OFF = "off", _("Off")


def random_username() -> str:
    return f"guest-{secrets.token_hex(12)}"


def random_face() -> int:
    return secrets.randbelow(FACES)


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self) -> "Player":
        player = self.model()
        player.set_unusable_password()
        player.save()
        return player

    def create_superuser(self, username: str, password: str) -> "Player":
        player = self.model(username=username, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who has played. Only operators have a password, or ever see their username."""

    username = models.CharField(max_length=150, unique=True, default=random_username)
    is_staff = models.BooleanField(default=False)
    #: False from the moment that they are to be deleted or combined into another. It signs them out.
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    #: Their latest visit, to within a day.
    seen_at = models.DateTimeField(default=timezone.now)

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    face = models.PositiveSmallIntegerField(default=random_face)
    deck = models.CharField(max_length=10, choices=Deck, default=Deck.SPANISH)
    size = models.CharField(max_length=10, choices=TableSize, default=TableSize.STANDARD)
    speed = models.CharField(max_length=10, choices=Speed, default=Speed.NORMAL)
    sounds = models.CharField(max_length=3, choices=Switch, default=Switch.ON)
    #: Whether the device says the calls aloud.
    speech = models.CharField(max_length=3, choices=Switch, default=Switch.OFF)
    vibration = models.CharField(max_length=3, choices=Switch, default=Switch.ON)
    sayings = models.CharField(max_length=3, choices=Switch, default=Switch.ON)
    #: The face of the computer character chosen as a partner; none for anyone.
    partner = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Voice goes only through the site's relay, where it has one.
    hide_address = models.BooleanField(default=False)
    #: The level and rules last chosen for a match.
    last_setup = models.JSONField(default=dict, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")

    #: The SHA-256 of the private link's secret.
    link_digest = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    #: How often the other devices have been signed out. A socket opened at a lower count is closed.
    sign_outs = models.PositiveIntegerField(default=0, editable=False)
    #: They have signed in on a second browser, which may still be using this player.
    has_other_devices = models.BooleanField(default=False, editable=False)
    #: The occasions on which they said "Not now" to keeping their access.
    declined_prompts = models.JSONField(default=list, blank=True, editable=False)

    objects = PlayerManager()

    USERNAME_FIELD = "username"


class ZoneChange(models.Model):
    """Where a player was from some moment on, so that a journey does not move the days already played."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="zone_changes")
    zone = models.CharField(max_length=64)
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.zone} since {self.since}"


class Passkey(models.Model):
    #: WebAuthn's 1,023 bytes, in base64url.
    ID_LENGTH = 1364

    player = models.ForeignKey(Player, models.CASCADE, related_name="passkeys")
    credential_id = models.CharField(max_length=ID_LENGTH, unique=True)
    public_key = models.BinaryField()
    sign_count = models.PositiveBigIntegerField(default=0)
    #: The host name that it was made at, and works at.
    site = models.CharField(max_length=253)
    device = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Passkey for {self.site}"


class Pairing(models.Model):
    """A player's offer to let one more device in."""

    DIGITS = 8
    #: Takes the asker's place once that browser has signed in.
    SPENT = "-"

    player = models.OneToOneField(Player, models.CASCADE, related_name="pairing")
    code = models.CharField(max_length=DIGITS, unique=True)
    expires_at = models.DateTimeField()
    #: A secret in the session of the browser that entered the code.
    asker = models.CharField(max_length=32, blank=True)
    device = models.CharField(max_length=40, blank=True)
    #: Both devices show it, so that the player can tell their own request from a stranger's.
    number = models.PositiveSmallIntegerField()
    approved = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Pairing until {self.expires_at}"
