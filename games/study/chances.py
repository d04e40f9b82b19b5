"""The chances in the lances that reviews, hints and drills show, counted over likely deals."""

import numpy as np

from games.bots.arrays import Flags
from games.bots.guesses import Guesses, guess_deals
from games.bots.hands import LANCE_NUMBER
from games.bots.lineup import ALL_HARD
from games.bots.simulator import draw, showdown
from games.engine.lances import LANCES, Phase
from games.engine.view import SeatView

DEALS = 200


def chances_at(view: SeatView) -> dict[Phase, float]:
    """The pair's chance in the lance being played, or in each lance during the mus."""
    return shown_chances(view, lances_won(view, guess_deals(view, DEALS, ALL_HARD, np.random.default_rng(0))))


def lances_won(view: SeatView, guesses: Guesses) -> Flags:
    """By deal and lance: whether the viewer's pair has the best cards, after the draw if one is due."""
    rows = np.arange(len(guesses.batch))
    batch = guesses.batch.take(rows)
    if view.phase is Phase.DESCARTE:
        draw(batch, guesses.dealer.take(rows), rows)
    return showdown(batch.hands).won_by(guesses.batch.actor % 2)


def shown_chances(view: SeatView, won: Flags) -> dict[Phase, float]:
    """During the mus, JUEGO stands for punto too."""
    lances = [view.phase] if view.envite else [lance for lance in LANCES if lance is not Phase.PUNTO]
    return {lance: float(won[:, LANCE_NUMBER[lance]].mean()) for lance in lances}
