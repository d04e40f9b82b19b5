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


def _export(player: Player) -> dict[str, Any]:
    studied = player.studied_matches.order_by("ended_at", "pk")
    mistakes = Mistake.objects.filter(studied__player=player).order_by("studied__ended_at", "pk")
    fields = ("hand_number", "event", "cost", "right_in_a_row", "due_on")
    return {
        "habit_counts": list(studied.values("match", "counts")),
        "mistakes": list(mistakes.values(*fields, match=F("studied__match"))),
    }


def _hand_over(handover: Handover) -> Steps:
    """One match a step. In a merge, it comes after the matches have moved."""
    while studied := StudiedMatch.objects.filter(player=handover.source).first():
        if handover.target == FORMER_PLAYER:
            studied.delete()
        else:
            _move(studied, handover.target)
        yield None


@transaction.atomic
def _move(studied: StudiedMatch, target: int) -> None:
    """Where both played, the calls that are the player's have changed, so the match is gone through again."""
    row = StudiedMatch.objects.filter(pk=studied.pk, player=studied.player_id)
    if not row.select_for_update(no_key=True):
        return
    theirs = StudiedMatch.objects.filter(player=target, match=studied.match_id)
    if kept := theirs.first():
        studied.mistakes.update(studied=kept)
        row.delete()
    else:
        row.update(player=target)
    dealt = Hand.objects.filter(match=studied.match_id).values_list("dealt_to", flat=True)
    if kept or any(FORMER_PLAYER in players for players in dealt):
        theirs.update(version=0)
        transaction.on_commit(background_reviews.ask_for_reviews, robust=True)


PART = Part(export=_export, merge={Stage.LAST: _hand_over}, erase={Stage.HISTORY: _hand_over})
