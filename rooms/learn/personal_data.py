"""This app's part in export, merging and deletion."""

from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import FORMER_PLAYER, Player
from accounts.registry import Handover, Part, Stage
from games.jobs.runner import Steps
from games.models import Hand
from rooms.learn.models import Mistake, StudiedMatch
from rooms.learn.services import background_reviews

MATCHES_A_STEP = 20


def _export(player: Player) -> dict[str, Any]:
    studied = player.studied_matches.order_by("ended_at", "pk")
    mistakes = Mistake.objects.filter(studied__player=player).order_by("studied__ended_at", "pk")
    fields = ("hand_number", "event", "cost", "right_in_a_row", "due_on")
    return {
        "habit_counts": list(studied.values("match", "counts")),
        "mistakes": list(mistakes.values(*fields, match=F("studied__match"))),
    }


def _hand_over(handover: Handover) -> Steps:
    """In a merge, it comes after the matches have moved."""
    theirs = StudiedMatch.objects.filter(player=handover.source).values_list("pk", flat=True)
    while keys := list(theirs[:MATCHES_A_STEP]):
        if handover.target == FORMER_PLAYER:
            StudiedMatch.objects.filter(pk__in=keys).delete()
        else:
            _move(keys, handover.target)
        yield None


@transaction.atomic
def _move(keys: list[int], target: int) -> None:
    """Where both played, the calls that are the player's have changed, so the match is gone through again."""
    rows = StudiedMatch.objects.filter(pk__in=keys)
    matches = list(rows.select_for_update(no_key=True).values_list("match", flat=True))
    dealt = Hand.objects.filter(match__in=matches).values_list("match", "dealt_to")
    changed = {match for match, players in dealt if FORMER_PLAYER in players}
    for kept in StudiedMatch.objects.filter(player=target, match__in=matches):
        Mistake.objects.filter(studied__in=keys, studied__match=kept.match_id).update(studied=kept)
        rows.filter(match=kept.match_id).delete()
        changed.add(kept.match_id)
    rows.update(player=target)
    if StudiedMatch.objects.filter(player=target, match__in=changed).update(version=0):
        transaction.on_commit(background_reviews.ask_for_reviews, robust=True)


PART = Part(export=_export, merge={Stage.LAST: _hand_over}, erase={Stage.HISTORY: _hand_over})
