import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

#: How the key starts of a job that deletes a player, or combines one into another.
RETIRING = "retire:"


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Priority(models.IntegerChoices):
    """A job runs only while none of a higher priority is due."""

    IDLE = 0
    ORDINARY = 1
    #: A person is looking at a page that waits for it.
    AWAITED = 2


class Job(models.Model):
    """Work that has been promised. The row goes when the work is done."""

    #: Asking for the same key again finds this job, and starts no other.
    key = models.CharField(max_length=100, unique=True)
    #: The kind that its generator function is registered as.
    work = models.CharField(max_length=200)
    #: The id of whatever it is being done for, such as a player, so that their pages can find it.
    subject = models.BigIntegerField(null=True)
    #: Its arguments, and whatever else it must remember across a restart.
    state = models.JSONField(default=dict)
    #: Names it in the address of its progress.
    token = models.CharField(max_length=22, unique=True, default=new_token)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.ORDINARY)
    total = models.PositiveIntegerField(default=0)
    left = models.PositiveIntegerField(default=0)
    #: Whoever is running it keeps putting `due_at` off. If they die, it falls due for someone else.
    runner = models.CharField(max_length=22, blank=True)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("job-progress", args=[self.token])

    @property
    def percent(self) -> int:
        return min(100 * (self.total - self.left) // max(self.total, 1), 99)
