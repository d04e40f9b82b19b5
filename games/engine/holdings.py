"""The one enumeration of hands."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from games.engine.cards import DECK, HAND_SIZE, RANK, Cards
from games.engine.lances import Strength
from games.engine.variant import Variant


@cache
def holdings(variant: Variant, without: Cards = ()) -> Mapping[Strength, int]:
    """Each hand that the rules can tell apart, best Grande first, with the number of ways to be dealt it."""
    left = copies(variant, without)
    ways = {
        ranks: prod(comb(left[rank], ranks.count(rank)) for rank in set(ranks))
        for ranks in combinations_with_replacement(sorted(left, reverse=True), HAND_SIZE)
    }
    return {variant.strength_of_ranks(ranks): count for ranks, count in ways.items() if count}


def copies(variant: Variant, without: Cards = ()) -> Counter[int]:
    """By rank, how many cards play as it."""
    return Counter(RANK[variant.reyes][card] for card in DECK if card not in without)
