import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rooms.notifications import limits


class Kind(models.TextChoices):
    """What a person can ask for. Each is a column of `Subscriber`."""

    EVENINGS = "evenings", _("An evening of my club is near")
    TABLES = "tables", _("Someone opens a table in my club")
    FIXTURES = "fixtures", _("My tournament match is ready, or its result needs confirming")
    APPROVALS = "approvals", _("My approval is wanted, as an admin or organiser")


class Subscriber(models.Model):
    """A player's choices, which hold for all their devices."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriber")
    evenings = models.BooleanField(default=False)
    tables = models.BooleanField(default=False)
    fixtures = models.BooleanField(default=False)
    approvals = models.BooleanField(default=False)
    #: The page that they have in view, on any device, and until when that is believed.
    page = models.CharField(max_length=limits.PAGE_LENGTH, blank=True)
    page_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Subscriber {self.pk}"

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in Kind.values if getattr(self, kind)]


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Device(models.Model):
    """One browser's push subscription."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="devices")
    #: In that browser's cookie, which outlasts its signing in as someone else.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    address = models.CharField(max_length=limits.ADDRESS_LENGTH, unique=True)
    #: The browser's keys, in base64url, which only it can decrypt for.
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    #: The host name at which it subscribed. Push services are given it, to know who is sending.
    site = models.CharField(max_length=253)
    language = models.CharField(max_length=10)
    name = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    #: Its push service has asked for nothing more until then.
    not_before = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Notice(models.Model):
    """That a person is to be told of something, or has been. It holds no words: those are read when sent."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="notices")
    #: A `Source`'s name, the id of the club or tournament, and which piece of its news this is.
    source = models.CharField(max_length=20)
    subject = models.BigIntegerField()
    about = models.CharField(max_length=80)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscriber", "source", "subject", "about"], name="told_once")
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class Delivery(models.Model):
    """A notice on its way to one device. The row is deleted just before it is posted, so it goes once."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    device = models.ForeignKey(Device, models.CASCADE, related_name="deliveries")
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
