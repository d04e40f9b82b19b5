"""Writes results inside the transaction of the call that brought them about."""

from datetime import datetime
from typing import Any

import msgspec
from django.dispatch import receiver

from games import signals
from games.engine.seats import Score
from games.models import Hand, Match, Sena
from games.state.forfeits import forfeit_at
from games.state.table import SentSena, Table
from stats import careers, companions, rebuild_job  # noqa: F401 (registers its job)
from stats.attendance import Attendance
from stats.hands import counts_of
from stats.matches import MatchHistory, company_when_alone
from stats.models import HandResult, MatchResult, Outcome
from stats.stories import Played, stories_of


@receiver(signals.hand_ended)
def record_hand(table: Table, at: datetime, **_: Any) -> None:
    if not table.policy.statistics:
        return
    stories = stories_of(_played(table))
    held = careers.lock(stories)
    this_hand = {"match_id": table.match_id, "number": table.hand_number}
    counted = set(HandResult.objects.filter(**this_hand).values_list("player", flat=True))
    new = [
        HandResult(player_id=player, at=at, counts=counts_of(stories[player]), **this_hand)
        for player in held
        if player not in counted
    ]
    careers.add(held, HandResult.objects.bulk_create(new))


@receiver([signals.match_ended, signals.player_departed])
def record_match(table: Table, **_: Any) -> None:
    results = MatchHistory(Match.objects.get(pk=table.match_id)).results()
    held = careers.lock([result.player_id for result in results])
    stored = MatchResult.objects.filter(match_id=table.match_id)
    known = set(stored.values_list("player", "outcome", "at"))
    settled = {player for player, outcome, _at in known if outcome != Outcome.VOID}
    new = [result for result in results if result.player_id in held.keys() - settled]
    stored.filter(outcome=Outcome.VOID).delete()
    MatchResult.objects.bulk_create(new)
    # A void result that is only being written again had its turn before the hands played since.
    careers.add(held, [one for one in new if (one.player_id, one.outcome, one.at) not in known])
    companions.add(new)


def _played(table: Table) -> Played:
    # A seña leaves the version alone, so the table may lack one that came through another process.
    senas = Sena.objects.filter(hand__match_id=table.match_id, hand__number=table.hand_number)
    departed = frozenset(gone.player for gone in table.departures if gone.hand == table.hand_number)
    forfeit = forfeit_at(table)
    return Played(
        hand=table.hand,
        level=company_when_alone(table.setup),
        dealt_to=table.dealt_to,
        attendance=Attendance(
            calls=tuple(zip((call.seat for call in table.hand.calls), table.authors, strict=True)),
            at_end=[chair.played_by for chair in table.chairs],
        ),
        senas=msgspec.convert(list(senas), tuple[SentSena, ...], from_attributes=True),
        before=table.standing,
        after=table.standing.after(table.hand, table.rules),
        earlier_scores=[] if table.hand.winner is None else _earlier_scores(table),
        departed=departed.union(forfeit.players if forfeit else ()),
    )


def _earlier_scores(table: Table) -> list[Score]:
    earlier = Hand.objects.filter(match_id=table.match_id, number__lt=table.hand_number).order_by("number")
    scores: list[Score] = []
    for result in filter(None, earlier.values_list("result", flat=True)):
        scores = [*scores, tuple(result["score"])] if result["winner"] is None else []
    return scores
