"""A match joins the line for review as it ends, and the statistics are given their panel of habits."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.template.loader import render_to_string

from accounts.models import FORMER_PLAYER, Player
from games import signals
from games.models import Hand
from games.state.table import Source, Table
from rooms.learn.models import StudiedMatch
from rooms.learn.screens import habit_panel
from rooms.learn.services import background_reviews
from stats.signals import overview_panels


@receiver(signals.match_ended)
def queue_for_review(table: Table, at: datetime, **_: Any) -> None:
    if not table.policy.statistics:
        return
    hands = Hand.objects.filter(match=table.match_id, ended_at__isnull=False).values_list(
        "authors", flat=True
    )
    players = {one.get("player") for authors in hands for one in authors if one["source"] == Source.PLAYER}
    rows = [
        StudiedMatch(player_id=player, match_id=table.match_id, ended_at=at)
        for player in sorted(players - {None, FORMER_PLAYER})
    ]
    if StudiedMatch.objects.bulk_create(rows, ignore_conflicts=True):
        # Every table shares the job's row, so no call's transaction may wait for it.
        transaction.on_commit(background_reviews.ask_for_reviews, robust=True)


@receiver(overview_panels)
def show_habits(player: Player, **_: Any) -> str:
    return render_to_string("learn/_habits.html", habit_panel.context_for(player))
