"""Stores an attempt's outcome in the transaction that ends its match."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from games import signals
from games.engine.events import won_by_ordago
from games.engine.seats import pair_of
from games.jobs.models import Priority
from games.models import Hand
from games.state.table import Table
from rooms.daily.models import Attempt, Day
from rooms.daily.services import analysis
from rooms.daily.terms import SEAT

_US, _THEM = pair_of(SEAT), 1 - pair_of(SEAT)
_OUTCOMES = {_US: Attempt.Outcome.WON, _THEM: Attempt.Outcome.LOST, None: Attempt.Outcome.GIVEN_UP}


@receiver(signals.match_ended)
def note_end(table: Table, **_: Any) -> None:
    if not table.policy.duplicate:
        return
    noted = Attempt.objects.filter(match=table.match_id).update(
        outcome=_OUTCOMES[table.winner],
        piedras=[table.hand.score[_US], table.hand.score[_THEM]],
        by_ordago=won_by_ordago(table.hand.events),
        hands=list(_hands(table.match_id)),
    )
    if not noted:
        return
    if table.winner is not None:
        analysis.ask_for_score(table.match_id)
    # Giving up takes no time, so it must not put a day's par ahead of other people's scores.
    priority = Priority.ORDINARY if table.winner is None else Priority.AWAITED
    analysis.ask_for_par(Day.objects.get(attempts__match=table.match_id), priority)


def _hands(match_id: int) -> Iterator[str]:
    """As the statistics have it: by the piedras taken, except that the last goes to the game's winners."""
    lead = 0
    results = Hand.objects.filter(match=match_id).order_by("number").values_list("result", flat=True)
    for result in filter(None, results):
        before, lead = lead, result["score"][_US] - result["score"][_THEM]
        if result["winner"] is not None:
            yield "won" if result["winner"] == _US else "lost"
        else:
            yield "won" if lead > before else "lost" if lead < before else "level"
