from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from stats import charts, fairness
from stats.totals import Totals


def test_the_odds_are_the_known_counts_of_all_hands():
    assert fairness.ALL_HANDS == 91_390
    assert fairness.hands_holding(8) == {"pares": 51_710, "duples": 3_486, "juego": 24_444, "31": 8_384}
    assert fairness.hands_holding(4) == {"pares": 37_630, "duples": 1_630, "juego": 11_719, "31": 3_040}


@pytest.mark.parametrize("hands", [1, 7, 60, 400])
@pytest.mark.parametrize("chance", [Fraction(1, 56), Fraction(13, 23)])
def test_the_range_is_the_exact_binomial_one(hands, chance):
    at_most = list(
        accumulate(comb(hands, k) * chance**k * (1 - chance) ** (hands - k) for k in range(hands + 1))
    )
    exact = tuple(next(k for k, total in enumerate(at_most) if total >= tail) for tail in (0.005, 0.995))
    assert fairness.allowed_range(hands, float(chance)) == exact


def test_a_very_long_history_has_the_normal_range():
    assert fairness.allowed_range(1_000_000, 0.5) == (498_712, 501_288)


@pytest.mark.parametrize(("duples", "unusual"), [(38, 0), (90, 1), (10, 1)])
def test_a_stacked_deal_is_pointed_out(duples, unusual):
    dealt = {"hands": 1000, "pares": 566, "duples": duples, "juego": 267, "31": 92}
    totals = Totals({f"dealt.8.you.{name}": count for name, count in dealt.items()})
    assert charts.deal_report(totals, 8).unusual == unusual
