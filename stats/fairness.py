"""Is the deal fair? The exact odds, and the counts that chance allows."""

from collections.abc import Callable
from functools import cache
from math import comb, sqrt

import numpy as np

from games.engine.cards import DECK, HAND_SIZE
from games.engine.holdings import holdings
from games.engine.lances import JUEGO_MINIMUM, Pares, Strength
from games.engine.variant import Variant

HOLDINGS: dict[str, Callable[[Strength], bool]] = {
    "pares": lambda cards: cards.pares is not Pares.NONE,
    "duples": lambda cards: cards.pares is Pares.DUPLES,
    "juego": lambda cards: cards.has_juego,
    "31": lambda cards: cards.points == JUEGO_MINIMUM,
}
ALL_HANDS = comb(len(DECK), HAND_SIZE)
#: A player sees eight figures at once. At 95%, one player in three would find one out of its range.
CONFIDENCE = 0.99


@cache
def hands_holding(reyes: int) -> dict[str, int]:
    """How many of `ALL_HANDS` have each holding."""
    hands = holdings(Variant(reyes))
    return {
        name: sum(ways for held, ways in hands.items() if holds(held)) for name, holds in HOLDINGS.items()
    }


def allowed_range(hands: int, chance: float) -> tuple[int, int]:
    """The lowest and highest count of the binomial distribution's central `CONFIDENCE`."""
    # Counts further from the mean than this are too rare to move either end.
    reach = 8 * sqrt(hands * chance * (1 - chance)) + 8
    first, last = max(0, int(hands * chance - reach)), min(hands, int(hands * chance + reach))
    counts = np.arange(first, last)
    steps = (hands - counts) / (counts + 1) * (chance / (1 - chance))
    at_most = np.concatenate(([1.0], steps.cumprod())).cumsum()
    tail = (1 - CONFIDENCE) / 2
    low, high = np.searchsorted(at_most / at_most[-1], (tail, 1 - tail))
    return first + int(low), first + int(high)
