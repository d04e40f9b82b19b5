from collections import Counter
from itertools import combinations

import pytest

from games.engine.cards import DECK
from games.engine.lances import Pares, strength


@pytest.mark.parametrize(
    ("reyes", "distinct", "pares", "juego", "thirty_one"),
    [(8, 330, (43_776, 4_448, 3_486), 24_444, 8_384), (4, 715, (34_560, 1_440, 1_630), 11_719, 3_040)],
)
def test_all_hands_give_the_known_counts(reyes, distinct, pares, juego, thirty_one):
    hands = [strength(cards, reyes) for cards in combinations(DECK, 4)]
    kinds = Counter(held.pares for held in hands)

    assert len(hands) == 91_390
    assert len(set(hands)) == distinct
    assert (kinds[Pares.PAR], kinds[Pares.MEDIAS], kinds[Pares.DUPLES]) == pares
    assert sum(held.has_juego for held in hands) == juego
    assert sum(held.points == 31 for held in hands) == thirty_one
