"""Replaces a match's results by replaying its stored hands."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import prefetch_related_objects

from accounts.models import Player
from games.engine.match import Standing
from games.engine.seats import Score
from games.models import Match
from games.store import hand_of, senas_of
from stats.hands import counts_of
from stats.matches import MatchHistory, company_when_alone
from stats.models import HandResult, MatchResult
from stats.stories import Played, stories_of


def recount_match(match_id: int) -> None:
    """Replace a match's results. Its players' careers must be added up again afterwards."""
    matches = Match.objects.filter(pk=match_id)
    # Replaying is the long part. One that is over is replayed before it is locked, since it seldom changes.
    early = matches.exclude(ended_at=None).first()
    counted = early and _results_of(early)
    with transaction.atomic():
        match = matches.select_for_update(no_key=True).first()
        if match is None:
            return
        hands, whole = counted if early and counted and early.version == match.version else _results_of(match)
        named = {result.player_id for result in hands} | {result.player_id for result in whole}
        existing = set(Player.objects.filter(pk__in=named).values_list("pk", flat=True))
        match.hand_results.all().delete()
        match.results.all().delete()
        HandResult.objects.bulk_create(result for result in hands if result.player_id in existing)
        MatchResult.objects.bulk_create(result for result in whole if result.player_id in existing)


def _results_of(match: Match) -> tuple[list[HandResult], list[MatchResult]]:
    history = MatchHistory(match)
    if not history.hands:
        return [], []  # It has just been deleted.
    return list(_hand_results(history)) if history.counts else [], history.results()


def _hand_results(history: MatchHistory) -> Iterator[HandResult]:
    match, standing = history.match, Standing()
    scores: list[Score] = []
    prefetch_related_objects(history.hands, "senas")
    for index, row in enumerate(history.hands):
        if row.ended_at is None:
            return
        hand = hand_of(row)
        forfeit = history.forfeit
        forfeited = forfeit.players if forfeit and forfeit.departure.at < row.ended_at else ()
        played = Played(
            hand=hand,
            level=company_when_alone(history.setup),
            dealt_to=tuple(row.dealt_to),
            attendance=history.attendance[index],
            senas=senas_of(row),
            before=standing,
            after=standing.after(hand, history.setup.rules),
            earlier_scores=scores,
            departed=frozenset(
                gone.player
                for gone in history.departures
                if gone.hand == row.number and gone.at < row.ended_at
            ).union(forfeited),
        )
        for player, story in stories_of(played).items():
            yield HandResult(
                player_id=player, match=match, number=row.number, at=row.ended_at, counts=counts_of(story)
            )
        standing, scores = played.after, [*scores, hand.score] if hand.winner is None else []
