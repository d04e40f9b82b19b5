"""The job behind `rebuild_stats`: every match's results, and then every career."""

import logging

from django.db.models import Q

from accounts.models import Player
from games.engine.record import RecordError, RefusedCallError
from games.jobs import runner
from games.jobs.models import Job
from games.jobs.runner import Steps
from games.models import Match
from stats import careers
from stats.models import HandResult, MatchResult
from stats.recount import recount_match

logger = logging.getLogger(__name__)

KEY = "rebuild-stats"


def enqueue_rebuild() -> Job:
    """The rebuild that is under way, if there is one."""
    return runner.enqueue(rebuild, KEY, last_match=0, last_player=0, matches=0, players=0, unreadable=[])


@runner.register("rebuild-stats")
def rebuild(job: Job) -> Steps:
    state = job.state
    players = Player.objects.filter(
        Q(career__isnull=False)
        | Q(pk__in=HandResult.objects.values("player"))
        | Q(pk__in=MatchResult.objects.values("player"))
    )
    later = Match.objects.filter(pk__gt=state["last_match"]).order_by("-pk")
    # Matches that began after the careers were reached have been counted in play.
    match_ids = [] if state["last_player"] else list(later.values_list("pk", flat=True))
    afterwards = players.count() if match_ids else 0
    while match_ids:
        match_id = match_ids.pop()
        try:
            recount_match(match_id)
            state["matches"] += 1
        except (RecordError, RefusedCallError) as error:
            logger.warning("Match %s cannot be replayed, and keeps its old results", match_id)
            state["unreadable"].append(f"match {match_id}: {error}")
        state["last_match"] = match_id
        yield len(match_ids) + afterwards
    player_ids = list(
        players.filter(pk__gt=state["last_player"]).order_by("-pk").values_list("pk", flat=True)
    )
    while player_ids:
        player_id = player_ids.pop()
        yield from careers.adding_up(player_id)
        state["last_player"], state["players"] = player_id, state["players"] + 1
        yield len(player_ids)
