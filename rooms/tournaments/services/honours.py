"""The champions' achievement, for those of them who played a match online."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rooms.tournaments.models import Tournament
from stats import careers
from stats.models import Honour, MatchResult, Outcome

KEY = "tournament"


def award(tournament: Tournament, pair_id: int | None) -> None:
    """With None it is only taken back, since a correction has reopened the tournament."""
    played = tournament.fixture_rooms.filter(match__winner__isnull=False)
    earlier = Honour.objects.filter(match__in=played.values("match"), key=KEY)
    match_ids, now = set(earlier.values_list("match", flat=True)), timezone.now()
    earlier.delete()
    for match_id, a, winner in played.filter(Q(a=pair_id) | Q(b=pair_id)).values_list(
        "match", "a", "match__winner"
    ):
        won = (a == pair_id) == (winner == 0)
        Honour.objects.create(
            match_id=match_id, outcome=Outcome.WON if won else Outcome.LOST, key=KEY, at=now
        )
        match_ids.add(match_id)
    # Afterwards, to keep the order of locks.
    transaction.on_commit(lambda: _count(match_ids), robust=True)


def _count(match_ids: set[int]) -> None:
    careers.count_honours(
        set(MatchResult.objects.filter(match__in=match_ids).values_list("player", flat=True))
    )
