"""Deleting a player. It is a job, so a long history never holds up other tables."""

from django.db import transaction

from accounts import registry
from accounts.models import Player
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from mus_site.personal_data import shutout


def erase(player: Player) -> None:
    """Returns when it is done, however long that takes."""
    if job := begin_erasing(player):
        runner.finish(job)


@transaction.atomic
def begin_erasing(player: Player) -> Job | None:
    """None if the player is already going, or gone."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True).exists():
        return None
    for part in registry.parts():
        part.erase_now(player)
    # Last, as in a merge.
    shutout.shut_out(player.pk)
    return runner.enqueue(erasing, shutout.key_of(player.pk), subject=player.pk, priority=Priority.AWAITED)


@runner.register("erase-player")
def erasing(job: Job) -> Steps:
    assert job.subject is not None
    return shutout.hand_over(registry.Handover(job.subject))
