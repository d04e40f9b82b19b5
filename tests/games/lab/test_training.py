import numpy as np
import pytest

from games.bots.hard import Trained, trained
from games.bots.network import Network
from games.bots.prudence import trained_moves
from games.bots.strategy import Strategy
from games.lab.training.counter import win_rate
from games.lab.training.league import League, Match, Role
from games.lab.training.optimiser import gradients
from games.lab.training.self_play import ROUNDS, train
from games.lab.training.syllabus import lesson_for, restarts


def brief_training(seed, rounds, tables):
    return train(seed, rounds, lambda _: None, tables)


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    network, inputs, slope = (
        Network.untrained((3, 5, 2), rng),
        rng.normal(size=(7, 3)),
        rng.normal(size=(7, 2)),
    )
    found = gradients(network, network.activations(inputs), slope)
    for parameter, gradient in zip([*network.weights, *network.biases], found, strict=True):
        before = (network(inputs) * slope).sum(1).mean()
        parameter.flat[0] += 1e-3
        change = (network(inputs) * slope).sum(1).mean() - before
        assert change / 1e-3 == pytest.approx(gradient.flat[0], abs=1e-3)


@pytest.mark.sweep
def test_training_is_repeated_exactly_by_its_seed():
    first, again, other = (brief_training(seed, 1, 4).policy.network.weights[0] for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.sweep
def test_processes_do_not_change_what_is_learned():
    apart = train(1, 3, lambda _: None, 8, processes=True).policy.network.weights[0]
    assert (apart == brief_training(1, 3, 8).policy.network.weights[0]).all()


@pytest.mark.sweep
def test_a_little_training_beats_none():
    some, none = (
        Strategy(brief_training(1, *size).policy.decide, trained_moves) for size in ((32, 256), (0, 1))
    )
    assert win_rate(some, none, 200, np.random.default_rng(0)) > 0.6


@pytest.mark.parametrize("disguised", [False, True])
def test_a_disguised_rival_shows_the_tallies_of_the_seat_before_it(disguised):
    match = Match((Role.SOBER, Role.BOLD) * 2, 0, disguised=disguised)
    league = League(1, lambda _: match, np.random.default_rng(0))
    finished, _ = league.deal()
    finished.tallies[league.roles == Role.BOLD], finished.tallies[league.roles == Role.SOBER] = 9, 1
    league.advance(finished)
    shown = league.deal()[0].tallies
    assert (shown[league.roles == Role.SOBER] == 1).all()
    assert (shown[league.roles == Role.BOLD] == (1 if disguised else 9)).all()


def test_rivals_start_afresh_in_turn_and_only_while_hard_moves_slowly():
    first, second = ([n for n in range(ROUNDS) if restarts(n, ROUNDS, workshop)] for workshop in (0, 1))
    assert set(first) & set(second) == {first[0]}
    for number in first[1:] + second[1:]:
        lesson = lesson_for(number, ROUNDS, 0, 0.01)
        assert lesson.terms_for(Role.SOBER)[0] <= lesson.terms_for(Role.BOLD)[0] / 10


def test_the_data_file_survives_saving_and_loading(tmp_path):
    trained().save(tmp_path / "copy")
    copy, rng = Trained.load(tmp_path / "copy"), np.random.default_rng
    assert (copy.game_chances == trained().game_chances).all()
    inputs = rng(0).normal(size=(3, len(copy.policy.network.weights[0])))
    assert (copy.policy.network(inputs) == trained().policy.network(inputs)).all()
