"""What a contest showed."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

import numpy as np
from msgspec import Struct

from games.lab.arena.game import Game


class Report(Struct, frozen=True):
    games: int
    #: A's, with the half-width of its 95% confidence interval.
    win_rate: float
    ci95: float
    #: The share of games ended by an accepted órdago.
    ordago_endings: float
    #: Of the hands dealt with both pairs over 10 from the target, the share with an órdago thrown.
    early_ordagos: float
    hands_per_game: float
    #: A's.
    decision_ms_p99: float

    @property
    def win_rate_in_words(self) -> str:
        return f"{self.win_rate:.1%} ± {self.ci95:.1%}"


def report_on(games: Sequence[Game], seconds: Sequence[float]) -> Report:
    wins = [game.a_won for game in games]
    return Report(
        games=len(games),
        win_rate=fmean(wins),
        ci95=margin(wins),
        ordago_endings=fmean(game.by_ordago for game in games),
        early_ordagos=sum(game.early_ordagos for game in games)
        / max(1, sum(game.early_hands for game in games)),
        hands_per_game=fmean(game.hands for game in games),
        decision_ms_p99=1000 * float(np.percentile(seconds or [0], 99)),
    )


def margin(wins: Sequence[bool]) -> float:
    """Two games on the same deals are not independent, so each such pair is one observation.

    A made-up sweep for each side keeps a short or one-sided run from claiming certainty.
    """
    pairs = [fmean(wins[start : start + 2]) for start in range(0, len(wins), 2)]
    return min(1.0, 1.96 * stdev([*pairs, 0, 1]) / sqrt(len(pairs)))
