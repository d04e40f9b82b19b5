"""Every `Variant` by number, so that one batch can mix them, and what refusals pay in each.

0 is plain 8 reyes and 1 is plain 4 reyes. Those two numbers also name the *decks*.
"""

from functools import cache
from itertools import combinations

import numpy as np

from games.bots.arrays import Ints
from games.engine.lances import LANCES
from games.engine.match import REYES, TARGETS
from games.engine.variant import HouseRule, Variant

VARIANTS = tuple(
    Variant(reyes, frozenset(house_rules))
    for count in range(len(HouseRule) + 1)
    for house_rules in combinations(HouseRule, count)
    for reyes in REYES
)
#: By variant: the one with the same reyes and no house rules.
DECK_OF: Ints = np.array([REYES.index(variant.reyes) for variant in VARIANTS])
_NUMBERS = {variant: number for number, variant in enumerate(VARIANTS)}


def variant_number(variant: Variant | int) -> int:
    """A bare number is a number of reyes."""
    return _NUMBERS[Variant.of(variant)]


@cache
def dejes() -> Ints:
    """By variant, place in `LANCES` and the stake that a bet raised: what refusing that bet pays."""
    # The last envido is made below the target, and may be as large as the target.
    stakes = range(2 * max(TARGETS))
    return np.array([[[one.deje(lance, stake) for stake in stakes] for lance in LANCES] for one in VARIANTS])
