from functools import cache
from random import Random

import numpy as np
import pytest

from games.bots import Level, Partner, choose
from games.bots.levels import STRATEGIES
from games.bots.moves import Move
from games.bots.strategy import Decision, Strategy
from games.lab.arena.benchmark import Benchmark
from games.lab.arena.mixed_pair import MixedPair
from games.lab.training.club_rates import club_rates
from tests.games.bots.scenes import odd_play


def preferring(*moves):
    """Makes the first of those moves that is legal."""
    return Strategy(
        lambda seen, allowed, dice: np.array(moves)[allowed[:, moves].argmax(1)],
        lambda seen: seen.legal,
    )


@cache
def hards_rates():
    return club_rates(STRATEGIES[Level.HARD], 0, 600, np.random.default_rng(0))


@pytest.mark.parametrize(("opening", "share"), [(Move.PASO, 0), (Move.ENVIDO_2, 1)])
def test_the_rates_count_what_a_player_does(opening, share):
    player = preferring(Move.NO_HAY_MUS, Move.NO_QUIERO, opening)
    rates = club_rates(player, 0, 100, np.random.default_rng(0))
    for rate in (rates.grande, rates.chica, rates.with_31[0], rates.with_33_to_40[0]):
        assert rate.occasions > 0
        assert rate.share == share
    assert rates.draws.occasions > 100
    assert rates.draws.times == rates.desperate_ordagos.occasions == 0


def test_hard_opens_its_own_good_cards():
    rates = hards_rates()
    assert 0.35 <= rates.grande.share <= 0.9
    assert 0.35 <= rates.chica.share <= 0.9
    for best, others in zip(rates.with_31, rates.with_33_to_40, strict=True):
        assert best.share >= others.share


def test_hard_says_ordago_when_it_means_one():
    assert hards_rates().desperate_ordagos.occasions > 30
    assert hards_rates().desperate_ordagos.share >= 0.8


def test_hard_gives_mus():
    assert hards_rates().draws.share >= 0.2


def test_a_mixed_pair_answers_each_seat_as_its_own_level_would():
    views = [view for _, view in odd_play(4, hands=8)]
    pair = MixedPair("mixed", STRATEGIES[Level.HARD], STRATEGIES[Level.NORMAL])
    assert pair.calls([Decision(view, Random(seed)) for seed, view in enumerate(views)]) == [
        choose(view, Level.HARD, Random(seed), Partner.HUMAN)
        if view.seat < 2
        else choose(view, Level.NORMAL, Random(seed))
        for seed, view in enumerate(views)
    ]


def test_the_benchmark_prints_the_rates_first_and_marks_those_that_fall_short(monkeypatch):
    monkeypatch.setitem(
        STRATEGIES, Level.HARD, preferring(Move.NO_HAY_MUS, Move.QUIERO, Move.PASO, Move.NO_QUIERO)
    )
    lines = Benchmark(2, 0, 1, lambda _: None).lines()
    rows = {line.split(" | ")[0]: line for line in iter(lines.__next__, "")}
    assert rows["| Hands with a draw"].count("(short)") == 2
    assert "(short)" not in rows["| Opens Juego as mano: with 31, with 33 to 40"]
    assert "| 59% |" in rows["| Wins beside a `normal` flagged as human"]
