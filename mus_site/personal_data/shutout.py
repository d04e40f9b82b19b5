"""What merging and deletion share: a player is shut out at once, and taken apart afterwards."""

from itertools import product

from django.db.models import F

from accounts.models import FORMER_PLAYER, Player
from accounts.registry import Handover, Stage, parts
from games.jobs.models import RETIRING, Job
from games.jobs.runner import Steps, steps_of
from rooms.realtime.channel_layer import announce_change
from stats.personal_data import matches_of


def key_of(player_id: int) -> str:
    """One for both kinds of job, since a player goes only once."""
    return f"{RETIRING}{player_id}"


def shut_out(player_id: int) -> None:
    """Their sessions, sockets and private link stop working."""
    active = Player.objects.filter(pk=player_id, is_active=True)
    active.update(is_active=False, link_digest=None, sign_outs=F("sign_outs") + 1)


def hand_over(handover: Handover) -> Steps:
    for stage, part in product(Stage, parts()):
        if step := (part.erase if handover.target == FORMER_PLAYER else part.merge).get(stage):
            yield from step(handover) or ()
    for room_id in handover.room_ids:
        announce_change(room_id)


def earlier_merges(handover: Handover) -> Steps:
    """Whoever was being combined into this player goes where this player goes."""
    for job in list(Job.objects.filter(subject=handover.source, key__startswith=RETIRING).order_by("pk")):
        if job.key != key_of(handover.source):
            # Its matches will then have to be gone through again, as this player's.
            afterwards = len(matches_of(handover.source)) + job.left
            yield from (left + afterwards if isinstance(left, int) else left for left in steps_of(job))
