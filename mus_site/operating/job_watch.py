"""Notes since when each job has stood still. One that fails at every try is never overdue."""

from datetime import datetime
from hashlib import sha256
from typing import Any

import msgspec
from django.dispatch import receiver
from django.utils import timezone

from games.jobs.models import Job, Priority
from mus_site.operating import notes
from rooms.maintenance.signals import half_minute

#: The oldest ones, among which any that is stuck soon is.
WATCHED = 50


@receiver(half_minute)
def watch(**_: Any) -> None:
    noted, now = _noted(), timezone.now()
    since = {mark: noted.get(mark, now) for mark in map(_mark, _watched())}
    if since != noted:
        notes.write(notes.JOBS, msgspec.json.encode(since).decode())


def unmoved_since(moment: datetime) -> list[Job]:
    noted = _noted()
    return [job for job in _watched() if noted.get(_mark(job), moment) < moment]


def _watched() -> list[Job]:
    """Idle jobs rest for as long as they like."""
    return list(Job.objects.exclude(priority=Priority.IDLE).order_by("pk")[:WATCHED])


def _mark(job: Job) -> str:
    return sha256(msgspec.json.encode([job.token, job.left, job.state])).hexdigest()[:16]


def _noted() -> dict[str, datetime]:
    try:
        return msgspec.json.decode(notes.read(notes.JOBS), type=dict[str, datetime])
    except msgspec.DecodeError:
        return {}
