"""Every distinct hand, by number: the 330 of 8 reyes, then the 715 of 4 reyes.

A *variant* is 0 for 8 reyes and 1 for 4. A *rank* runs from 0 (As) to 9 (Rey). Lances are numbered
0 to 3: juego and punto share the last, since any juego beats any punto.
"""

from functools import cache
from itertools import combinations_with_replacement, permutations
from math import comb, prod

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.engine.cards import DECK, NUMBERS, RANK, Cards
from games.engine.lances import Phase, Strength, strength_of_ranks
from games.engine.match import REYES

GRANDE, CHICA, PARES, JUEGO = range(4)
LANCE_NUMBER = {
    Phase.GRANDE: GRANDE,
    Phase.CHICA: CHICA,
    Phase.PARES: PARES,
    Phase.JUEGO: JUEGO,
    Phase.PUNTO: JUEGO,
}
CARD_RANKS = tuple({card: NUMBERS.index(RANK[reyes][card]) for card in DECK} for reyes in REYES)
DECK_RANKS = np.array([list(ranks.values()) for ranks in CARD_RANKS])
COPIES = np.array([np.bincount(deck, minlength=len(NUMBERS)) for deck in DECK_RANKS])


class Hands(Struct, frozen=True):
    """Each array has a row for each hand and, where it says so, a column for each lance."""

    strengths: tuple[Strength, ...]
    variant: Ints
    #: From high to low.
    ranks: Ints
    #: How many cards of each rank.
    counts: Ints
    #: The chance of being dealt the hand.
    frequency: Floats
    #: By lance: the greater wins.
    order: Ints
    #: By lance: the share of deals that the hand beats, counting ties as half.
    percentile: Floats
    #: By lance: the piedras that it adds when its pair wins.
    worth: Ints
    #: By lance: whether it may speak, taking the last as juego.
    holds: Flags
    #: The hand's number, by variant and four ranks in any order.
    number: Ints


@cache
def all_hands() -> Hands:
    listed = [
        (variant, ranks)
        for variant, copies in enumerate(COPIES)
        for ranks in combinations_with_replacement(np.flatnonzero(copies).tolist()[::-1], 4)
    ]
    variants = np.array([variant for variant, _ in listed])
    strengths = tuple(strength_of_ranks(tuple(NUMBERS[rank] for rank in ranks)) for _, ranks in listed)
    ranks = np.array([ranks for _, ranks in listed])
    counts = (ranks[:, :, None] == np.arange(len(NUMBERS))).sum(1)
    ways = [prod(map(comb, *both)) for both in zip(COPIES[variants].tolist(), counts.tolist(), strict=True)]
    frequency = np.array(ways) / comb(len(DECK), 4)
    number = np.zeros((len(REYES), *[len(NUMBERS)] * 4), np.intp)
    for shuffled in permutations(ranks.T):
        number[variants, *shuffled] = np.arange(len(listed))
    lances = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO)
    order = np.array([_order(strengths, lance) for lance in lances]).T
    return Hands(
        strengths=strengths,
        variant=variants,
        ranks=ranks,
        counts=counts,
        frequency=frequency,
        order=order,
        percentile=np.array([_percentile(column, variants, frequency) for column in order.T], np.float32).T,
        worth=np.array([[held.worth(lance) for lance in lances] for held in strengths]),
        holds=np.array([[held.holds(lance) for lance in lances] for held in strengths]),
        number=number,
    )


def hand_number(cards: Cards, reyes: int) -> int:
    variant = REYES.index(reyes)
    return int(all_hands().number[variant, *[CARD_RANKS[variant][card] for card in cards]])


def _order(strengths: tuple[Strength, ...], phase: Phase) -> list[int]:
    keys = [held.key(phase) for held in strengths]
    if phase is Phase.JUEGO:
        keys = [(*key, held.points) for key, held in zip(keys, strengths, strict=True)]
    place = {key: index for index, key in enumerate(sorted(set(keys)))}
    return [place[key] for key in keys]


def _percentile(order: Ints, variants: Ints, frequency: Floats) -> Floats:
    mass = np.zeros((len(REYES), order.max() + 1))
    np.add.at(mass, (variants, order), frequency)
    below: Floats = (mass.cumsum(1) - mass / 2)[variants, order]
    return below
