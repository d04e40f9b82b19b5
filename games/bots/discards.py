"""Which cards to throw: those that leave the best hand on average, over every possible draw."""

from functools import cache
from math import comb

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats
from games.bots.hands import COPIES, all_hands, hand_number
from games.engine.cards import Cards
from games.engine.match import REYES
from games.engine.variant import Variant

#: Every legal discard, as flags over four cards from high to low.
THROWS: Flags = np.array([[bool(bits & 8 >> card) for card in range(4)] for bits in range(1, 16)])

#: By lance, the piedras between winning and losing it, apart from the hand's own worth.
_SWING = np.array([3.2, 2.8, 4.2, 5.0])
#: By lance, what a hand that is almost sure to win adds by betting.
_BETTING = np.array([1.2, 0.8, 2.0, 1.0])


class Discards(Struct, frozen=True):
    #: By hand: which of its cards, from high to low, to throw.
    throw: Flags
    #: By the number of cards drawn (0 before any mus) and hand: how likely a seat is to hold it.
    after_drawing: Floats


@cache
def hand_values() -> Floats:
    """Roughly how many piedras each hand is worth to its pair."""
    hands = all_hands()
    best_of_four = hands.percentile**3
    pair_wins = (1 + 2 * best_of_four) / 3
    values: Floats = ((_SWING + hands.worth) * pair_wins + _BETTING * best_of_four**4).sum(1)
    return values


@cache
def discard_table() -> Discards:
    hands, values = all_hands(), hand_values()
    throw = np.zeros((len(values), 4), bool)
    after_drawing = np.tile(hands.frequency, (5, 1))
    for variant in range(len(REYES)):
        own = np.flatnonzero(hands.variant == variant)
        is_rank = hands.ranks[own, None, :, None] == np.arange(COPIES.shape[1])
        kept = (is_rank & ~THROWS[:, :, None]).sum(2).reshape(-1, COPIES.shape[1])
        _, first, keep = np.unique(
            kept @ 5 ** np.arange(kept.shape[1]), return_index=True, return_inverse=True
        )
        keep = keep.reshape(len(own), len(THROWS))
        binomial = np.array([[comb(n, k) for k in range(5)] + [0] * 4 for n in range(9)], float)
        outcomes = np.ones((len(first), len(own)))
        # A rank at a time, which takes a tenth of the memory.
        for copies, keeps, has in zip(COPIES[variant], kept[first].T, hands.counts[own].T, strict=True):
            # A negative count indexes the zeros at the end: a kept card cannot leave the hand.
            outcomes *= binomial[copies - keeps[:, None], has - keeps[:, None]]
        outcomes /= outcomes.sum(1, keepdims=True)
        best = (outcomes @ values[own])[keep].argmax(1)
        throw[own] = THROWS[best]
        # Good hands cut, so it is mostly poor ones that draw.
        asks = hands.frequency[own] / (1 + np.exp(2 * (values[own] - hands.frequency[own] @ values[own] - 1)))
        for count in range(1, 5):
            drawn = (asks * (throw[own].sum(1) == count)) @ outcomes[keep[np.arange(len(own)), best]]
            # People discard in their own ways, so every hand stays possible.
            after_drawing[count, own] = 0.9 * drawn / drawn.sum() + 0.1 * hands.frequency[own]
    # The hands that house rules add are too rare to be worth drawing to.
    return Discards(throw[hands.plain], after_drawing[:, hands.plain])


def best_discard(cards: Cards, reyes: Variant | int) -> Cards:
    throw = discard_table().throw[hand_number(cards, reyes)]
    return tuple(card for card, thrown in zip(Variant.of(reyes).sorted(cards), throw, strict=True) if thrown)
