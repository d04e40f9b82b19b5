"""Every distinct hand, by number: the 330 of 8 reyes, the 715 of 4 reyes, then those of house rules.

Cards to which a house rule gives another strength are another hand, so no table of hands needs the rule.
A *variant* is a number from `variants`. A *rank* runs from 0 (As) to 9 (Rey). Lances are numbered
0 to 3: juego and punto share the last, since any juego beats any punto.
"""

from functools import cache
from itertools import permutations
from math import comb

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.variants import DECK_OF, VARIANTS, variant_number
from games.engine.cards import DECK, HAND_SIZE, NUMBERS, RANK, Cards
from games.engine.holdings import holdings
from games.engine.lances import Phase, Strength
from games.engine.variant import Variant

GRANDE, CHICA, PARES, JUEGO = range(4)
LANCE_NUMBER = {
    Phase.GRANDE: GRANDE,
    Phase.CHICA: CHICA,
    Phase.PARES: PARES,
    Phase.JUEGO: JUEGO,
    Phase.PUNTO: JUEGO,
}
CARD_RANKS = tuple({card: NUMBERS.index(RANK[one.reyes][card]) for card in DECK} for one in VARIANTS)
DECK_RANKS = np.array([list(ranks.values()) for ranks in CARD_RANKS])
COPIES = np.array([np.bincount(deck, minlength=len(NUMBERS)) for deck in DECK_RANKS])


class Hands(Struct, frozen=True):
    """Each array has a row for each hand and, where it says so, a column for each lance."""

    strengths: tuple[Strength, ...]
    #: The first variant that has the hand.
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
    #: By variant and hand: whether the variant has it.
    in_variant: Flags
    #: The hand that the same cards are without house rules.
    plain: Ints


@cache
def all_hands() -> Hands:
    places: dict[tuple[int, Strength], int] = {}
    members = [
        [places.setdefault((variant.reyes, held), len(places)) for held in holdings(variant)]
        for variant in VARIANTS
    ]
    strengths = tuple(held for _, held in places)
    ranks = np.searchsorted(NUMBERS, [held.ranks for held in strengths])
    in_variant = np.zeros((len(VARIANTS), len(places)), bool)
    number = np.zeros((len(VARIANTS), *[len(NUMBERS)] * HAND_SIZE), np.intp)
    frequency = np.zeros(len(places))
    for variant, own in enumerate(map(np.array, members)):
        in_variant[variant, own] = True
        frequency[own] = np.array([*holdings(VARIANTS[variant]).values()]) / comb(len(DECK), HAND_SIZE)
        for shuffled in permutations(ranks[own].T):
            number[variant, *shuffled] = own
    first = in_variant.argmax(0)
    lances = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO)
    order = np.array([_order(strengths, lance) for lance in lances]).T
    percentile = [_percentile(column, first, in_variant * frequency) for column in order.T]
    return Hands(
        strengths=strengths,
        variant=first,
        ranks=ranks,
        counts=(ranks[:, :, None] == np.arange(len(NUMBERS))).sum(1),
        frequency=frequency,
        order=order,
        percentile=np.array(percentile, np.float32).T,
        worth=np.array([[held.worth(lance) for lance in lances] for held in strengths]),
        holds=np.array([[held.holds(lance) for lance in lances] for held in strengths]),
        number=number,
        in_variant=in_variant,
        plain=number[DECK_OF[first], *ranks.T],
    )


def hand_number(cards: Cards, reyes: Variant | int) -> int:
    variant = variant_number(reyes)
    return int(all_hands().number[variant, *[CARD_RANKS[variant][card] for card in cards]])


def _order(strengths: tuple[Strength, ...], phase: Phase) -> list[int]:
    keys = [held.key(phase) for held in strengths]
    if phase is Phase.JUEGO:
        keys = [(*key, held.points) for key, held in zip(keys, strengths, strict=True)]
    place = {key: index for index, key in enumerate(sorted(set(keys)))}
    return [place[key] for key in keys]


def _percentile(order: Ints, variants: Ints, frequencies: Floats) -> Floats:
    """`frequencies` is by variant and hand."""
    mass = np.array([np.bincount(order, frequency) for frequency in frequencies])
    below: Floats = (mass.cumsum(1) - mass / 2)[variants, order]
    return below
