"""The guide's odds. They are exact, and count cards as first dealt, before any mus."""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np

from games.engine import holdings
from games.engine.cards import HAND_SIZE, Cards
from games.engine.lances import Phase, Strength, best_seat, strength
from games.engine.variant import Variant


def possible_hands(reyes: int, without: Cards = ()) -> dict[Strength, int]:
    return dict(holdings.holdings(Variant(reyes), without))


@cache
def chance_dealt(wanted: Callable[[Strength], bool], reyes: int) -> float:
    hands = possible_hands(reyes)
    return sum(ways for held, ways in hands.items() if wanted(held)) / sum(hands.values())


@cache
def chance_to_beat_both_rivals(cards: Cards, lance: Phase, reyes: int, *, as_mano: bool) -> float:
    """As the mano, who wins every tie, or else as the last to speak, who wins none."""
    own, order = strength(cards, reyes), (0, 1) if as_mano else (1, 0)
    hands, copies = possible_hands(reyes, cards), holdings.copies(Variant(reyes), cards)
    beaten = [held for held in hands if best_seat(lance, (own, held), order) == 0]
    if not beaten:
        return 0.0
    # Rows are the first rival's hands, and columns the second's, dealt from the cards that remain.
    ways = np.array([[hands[held]] * len(beaten) for held in beaten])
    choose = np.array([[comb(n, k) for k in range(HAND_SIZE + 1)] for n in range(max(copies.values()) + 1)])
    for rank, available in copies.items():
        taken = np.array([held.ranks.count(rank) for held in beaten])
        ways *= choose[available - taken[:, None], taken]
    unseen = copies.total()
    return int(ways.sum()) / (comb(unseen, HAND_SIZE) * comb(unseen - HAND_SIZE, HAND_SIZE))
