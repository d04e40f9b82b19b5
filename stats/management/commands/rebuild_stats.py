from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Q
from rich.console import Console
from rich.progress import track

from accounts.models import Player
from games.engine.record import RecordError, RefusedCallError
from games.models import Match
from stats import careers
from stats.models import HandResult, MatchResult
from stats.rebuild import recount_match


class Command(BaseCommand):
    help = "Rebuild all statistics, streaks and achievements from stored play. The server may keep running."

    def handle(self, *args: Any, **options: Any) -> None:
        console = Console(stderr=True)
        progress: dict[str, Any] = {"console": console, "transient": True, "disable": not console.is_terminal}
        matches, unreadable = list(Match.objects.values_list("pk", flat=True)), []
        for match_id in track(matches, "Matches", **progress):
            try:
                recount_match(match_id)
            except (RecordError, RefusedCallError) as error:
                unreadable.append(f"match {match_id}: {error}")
        players = Player.objects.filter(
            Q(career__isnull=False)
            | Q(pk__in=HandResult.objects.values("player"))
            | Q(pk__in=MatchResult.objects.values("player"))
        )
        player_ids = list(players.values_list("pk", flat=True))
        for player_id in track(player_ids, "Players", **progress):
            careers.add_up_again(player_id)
        self.stdout.write(f"Rebuilt. Matches: {len(matches) - len(unreadable)}. Players: {len(player_ids)}.")
        if unreadable:
            raise CommandError(
                "These cannot be replayed, and keep their old results:\n" + "\n".join(unreadable)
            )
