"""The odds calculator: four cards against three hands dealt at random, with no draw and no betting."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from msgspec import Struct

from games.bots.arrays import Ints
from games.bots.discards import best_discard
from games.engine.cards import DECK, HAND_SIZE, NUMBERS, RANK, REY, Cards
from games.engine.lances import Phase, Strength, strength_of_ranks
from games.engine.seats import SEATS, partner_of

DEALS = 20_000
#: JUEGO stands for punto too, which is played when nobody has juego.
LANCES = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO)
_DIGITS = (REY + 1) ** np.arange(HAND_SIZE)


class LanceOdds(Struct, frozen=True):
    lance: Phase
    #: These cards beat both rivals; these or the partner's do.
    own: float
    pair: float


class Odds(Struct, frozen=True):
    lances: tuple[LanceOdds, ...]
    discard: Cards


def odds_of(cards: Cards, position: int, reyes: int) -> Odds:
    """`position` counts from the mano, who is 0."""
    rank = RANK[reyes]
    rest = np.array(sorted(rank[card] for card in DECK if card not in cards))
    shuffled = np.random.default_rng(0).permuted(np.tile(rest, (DEALS, 1)), axis=1)
    others = shuffled[:, : 3 * HAND_SIZE].reshape(DEALS, 3, HAND_SIZE)
    hands = np.insert(others, position, [rank[card] for card in cards], axis=1)
    order = _orders()[np.sort(hands) @ _DIGITS]
    # Whoever is nearer the mano wins a tie; a hand that cannot speak beats nobody.
    power = np.where(order > 0, order * len(SEATS) - np.array(SEATS)[:, None], 0)
    rivals = power[:, 1 - position % 2 :: 2].max(1)
    own, partner = power[:, position] > rivals, power[:, partner_of(position)] > rivals
    chances = zip(LANCES, own.mean(0).tolist(), (own | partner).mean(0).tolist(), strict=True)
    return Odds(tuple(LanceOdds(*row) for row in chances), best_discard(cards, reyes))


@cache
def _orders() -> Ints:
    """By a hand's ranks as digits, and by lance: its place in the engine's order, or 0 with no pares."""
    hands = [strength_of_ranks(ranks[::-1]) for ranks in combinations_with_replacement(NUMBERS, HAND_SIZE)]
    rows = np.array([held.ranks[::-1] for held in hands]) @ _DIGITS
    orders: Ints = np.zeros((rows.max() + 1, len(LANCES)), int)
    for column, lance in enumerate(LANCES):
        keys = [_key(held, lance) for held in hands]
        place = {key: number for number, key in enumerate(sorted(set(keys)), 1)}
        orders[rows, column] = [place[key] for key in keys]
    orders[rows, LANCES.index(Phase.PARES)] *= [held.holds(Phase.PARES) for held in hands]
    return orders


def _key(held: Strength, lance: Phase) -> tuple[int, ...]:
    return (*held.key(lance), held.points) if lance is Phase.JUEGO else held.key(lance)
