from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.hard import Trained, trained
from games.bots.network import Network
from games.bots.strategy import Strategy
from games.lab.training import self_play
from games.lab.training.counter import win_rate
from games.lab.training.league import Role
from games.lab.training.optimiser import gradients
from games.lab.training.self_play import ROUNDS, Training
from games.lab.training.syllabus import lesson_for, restarts


def brief_training(seed, rounds, tables, **options):
    return Training(seed, rounds, tables).run(lambda _: None, **options)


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
    apart = brief_training(1, 3, 8, processes=True).policy.network.weights[0]
    assert (apart == brief_training(1, 3, 8).policy.network.weights[0]).all()


@pytest.mark.sweep
def test_a_little_training_beats_none():
    some, none = (Strategy(brief_training(1, *size).policy.decide) for size in ((80, 256), (0, 1)))
    assert win_rate(some, none, 200, np.random.default_rng(0)) > 0.6


def test_rivals_start_afresh_in_turn_and_only_while_hard_moves_slowly():
    first, second = ([n for n in range(ROUNDS) if restarts(n, ROUNDS, workshop)] for workshop in (0, 1))
    assert set(first) & set(second) == {first[0]}
    for number in first[1:] + second[1:]:
        lesson = lesson_for(number, ROUNDS, 0)
        assert lesson.terms_for(Role.SOBER)[0] <= lesson.terms_for(Role.BOLD)[0] / 4


@pytest.mark.sweep
def test_the_command_goes_on_from_a_checkpoint_to_the_weights_of_an_unbroken_run(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(self_play, "_ROUNDS_A_CHECKPOINT", 1)
    with pytest.raises(KeyboardInterrupt):
        Training(1, 3, 8).run(interrupt, tmp_path / "run")
    assert Training.load(tmp_path / "run").done == 1
    call_command("train", rounds=3, checkpoint=tmp_path / "run", output=tmp_path / "made", stdout=StringIO())
    made = Trained.load(tmp_path / "made").policy.network.weights[0]
    assert (made == brief_training(1, 3, 8).policy.network.weights[0].astype(np.float16)).all()
    with pytest.raises(CommandError, match="is a run with --seed 1 --rounds 3"):
        call_command("train", seed=2, rounds=3, checkpoint=tmp_path / "run", output=tmp_path / "made")


@pytest.mark.parametrize("content", [b"", b"A shopping list", b"checkpoint notes\nmore\n"])
def test_another_file_is_not_taken_for_a_checkpoint_or_overwritten(content, tmp_path):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(CommandError, match="is not a checkpoint"):
        call_command("train", checkpoint=tmp_path / "other", output=tmp_path / "made")
    assert (tmp_path / "other").read_bytes() == content


def test_the_weights_are_not_written_over_the_checkpoint(tmp_path):
    with pytest.raises(CommandError, match="different files"):
        call_command("train", checkpoint=tmp_path / "run", output=tmp_path / "run")


def test_the_data_file_survives_saving_and_loading(tmp_path):
    trained().save(tmp_path / "copy")
    copy, rng = Trained.load(tmp_path / "copy"), np.random.default_rng
    assert (copy.game_chances == trained().game_chances).all()
    inputs = rng(0).normal(size=(3, len(copy.policy.network.weights[0])))
    assert (copy.policy.network(inputs) == trained().policy.network(inputs)).all()
