"""Combining a device's own player into the one that it signs in as."""

from typing import Any

from django.db import transaction

from accounts import registry
from accounts.models import Player
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from mus_site.personal_data import shutout


def merge(source: Player, target: Player) -> None:
    """`target` gets the rooms, seats and results of `source`, who is then deleted.

    An operator's rights are left behind, since a private link must never bring them. It returns when it is
    done, however long that takes.
    """
    if job := begin_merging(source, target):
        runner.finish(job)


@transaction.atomic
def begin_merging(source: Player, target: Player) -> Job | None:
    """None if either is already going, or gone. So two players are never combined into each other."""
    both = Player.objects.filter(pk__in=(source.pk, target.pk), is_active=True)
    if len(both.select_for_update(no_key=True).order_by("pk")) < 2:
        return None
    state: dict[str, Any] = {"source": source.pk}
    for part in registry.parts():
        state |= part.merge_now(source, target) or {}
    # Last: clearing the link locks the player's key, which a room that we wait for may need to commit.
    shutout.shut_out(source.pk)
    key = shutout.key_of(source.pk)
    return runner.enqueue(merging, key, subject=target.pk, priority=Priority.AWAITED, **state)


@runner.register("merge-players")
def merging(job: Job) -> Steps:
    """The target, who is the job's subject, plays on meanwhile."""
    assert job.subject is not None
    return shutout.hand_over(registry.Handover(job.state["source"], job.subject, job.state))
