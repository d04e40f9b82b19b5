"""The chances that reviews, hints and drills show for a decision."""

import numpy as np

from games.bots.guesses import guess_deals
from games.bots.hands import LANCE_NUMBER
from games.bots.review import lance_chances
from games.bots.simulator import showdown
from games.engine.lances import Phase
from games.engine.view import SeatView

DEALS = 200


def chances_at(view: SeatView, humans: frozenset[int] = frozenset()) -> dict[Phase, float]:
    """The pair's chance in the lance being played, or in each lance during the mus."""
    if view.envite is None:
        return lance_chances(view, humans=humans)
    if view.envite.bettor is None:
        return {view.phase: lance_chances(view, humans=humans)[view.phase]}
    # Hard's quick estimate makes too little of a bet, so count over the deals that would have led to it.
    deals = guess_deals(view, DEALS, humans, np.random.default_rng(0)).batch
    won = showdown(deals.hands).won_by(deals.actor % 2)
    return {view.phase: float(won[:, LANCE_NUMBER[view.phase]].mean())}
