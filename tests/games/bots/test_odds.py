from random import Random

import numpy as np
import pytest

from games.bots.from_views import read
from games.bots.hands import JUEGO, PARES, all_hands
from games.bots.situation import situation_of
from games.engine.chance import random_hands
from games.engine.hand import Deal, start
from games.engine.lances import Phase, best_seat
from games.engine.view import view_of
from tests.games.bots.scenes import CUT, PASOS, scene, view_with_senas


@pytest.mark.parametrize(
    ("variant", "distinct", "pares", "juego"),
    [(0, 330, 43_776 + 4_448 + 3_486, 24_444), (1, 715, 37_630, 11_719)],
)
def test_the_table_of_hands_has_the_known_counts(variant, distinct, pares, juego):
    hands = all_hands()
    own = hands.variant == variant
    assert own.sum() == distinct
    assert 91_390 * hands.frequency[own] @ hands.holds[own][:, [PARES, JUEGO]] == pytest.approx(
        [pares, juego]
    )


@pytest.mark.parametrize(("number", "lance"), [(0, Phase.GRANDE), (1, Phase.CHICA)])
def test_the_odds_match_how_often_the_pair_wins(number, lance):
    rng = Random(0)
    hands = [start(Deal(8, 40, 0, (0, 0), random_hands(rng))) for _ in range(1500)]
    odds = situation_of(read([view_with_senas(hand, 1) for hand in hands])).odds.pair[:, number]
    won = np.array([best_seat(lance, hand.strengths(), range(4)) % 2 == 1 for hand in hands])
    for third in np.array_split(odds.argsort(), 3):
        assert odds[third].mean() == pytest.approx(won[third].mean(), abs=0.07)


def test_31_is_certain_for_the_mano_and_not_for_the_last_seat():
    hands = {0: "12o 11o 10o 1o", 1: "7c 6c 5c 1c", 2: "12e 11e 10e 5e", 3: "12b 11b 10b 1b"}
    hand = scene(hands, f"{CUT}, {PASOS}, {PASOS}")
    mano, last = situation_of(read([view_of(hand, 0), view_of(hand, 3)])).now.pair
    assert mano == pytest.approx(1)
    # Both rivals have declared juego and no pares: 8,192 such hands, of which 3,584 are 31.
    assert last == pytest.approx((1 - 3_584 / 8_192) ** 2)
