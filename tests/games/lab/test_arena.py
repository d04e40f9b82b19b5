import json
from contextlib import ExitStack
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.bots.strategy import Decision
from games.engine.calls import Call, Kind
from games.engine.match import Rules
from games.engine.view import view_of
from games.lab.arena import contest
from games.lab.arena.contest import Contest, run
from games.lab.arena.game import Game
from games.lab.arena.player import ArenaError, Player
from games.lab.arena.report import margin
from games.lab.arena.roster import player_named
from games.lab.arena.yardsticks import Yardstick
from tests.games.bots.scenes import CUT, PASOS, odd_play, scene

MUS = "0 mus, 1 mus, 2 mus, 3 mus"


def arena(*arguments):
    output = StringIO()
    call_command("arena", *arguments, stdout=output)
    return output.getvalue()


def views_of(game, player):
    script = game.play()
    questions = [next(script)]
    try:
        while True:
            questions.append(script.send(*player.calls(questions[-1:])))
    except StopIteration:
        return [question.view for question in questions]


def test_json_is_one_object_with_the_promised_keys():
    report = json.loads(arena("honest", "passive", "--games=6", "--reyes=4", "--target=25", "--json"))
    assert {"ci95", "ordago_endings", "hands_per_game", "decision_ms_p99"} < set(report)
    assert (report["games"], report["ordago_endings"]) == (6, 0)
    assert report["win_rate"] > 0.5


def test_without_json_the_result_is_in_words():
    assert "always-ordago won 100.0%" in arena("always-ordago", "passive", "--games=3", "--no-senas")


def test_the_same_player_on_both_sides_wins_exactly_half():
    assert json.loads(arena("honest", "honest", "--games=10", "--json"))["win_rate"] == 0.5


def test_the_result_depends_on_the_seed_and_not_on_the_number_of_processes(monkeypatch):
    monkeypatch.setattr(contest, "_GAMES_IN_STEP", 10)

    def result(seed, jobs):
        report = run(Contest(Yardstick("random"), Yardstick("honest"), Rules(), 20, seed), jobs)
        return replace(report, decision_ms_p99=0)

    assert result(1, jobs=1) == result(1, jobs=2) != result(2, jobs=1)


def test_both_games_of_a_pair_get_the_same_deals_however_they_are_played():
    def deals(number, name):
        views = views_of(Game(Rules(), 7, number), Yardstick(name))
        return [(view.mano, view.cards) for view in views if len(view.events) == 1][:3]

    assert deals(0, "passive") == deals(1, "honest") != deals(2, "passive")
    assert Game(Rules(), 7, 0).is_a(0)
    assert Game(Rules(), 7, 1).is_a(1)


def test_senas_always_reach_the_partner_and_a_rival_one_time_in_five():
    views = [
        view
        for number in range(0, 50, 2)
        for view in views_of(Game(Rules(), 0, number), Yardstick("passive"))
    ]
    assert all(view.senas[view.seat] == view.allowed_senas for view in views)
    own, partners, rivals = (sum(len(v.senas[(v.seat + step) % 4]) for v in views) for step in (0, 2, 1))
    assert partners / own == pytest.approx(1, abs=0.1)
    assert rivals / own == pytest.approx(0.2, abs=0.05)


def test_no_senas_means_none():
    assert not any(any(view.senas) for view in views_of(Game(Rules(senas=False), 0, 0), Yardstick("passive")))


def test_hard_deaf_makes_the_same_calls_whatever_senas_it_is_shown():
    def calls(name, keep):
        views = [view if keep else replace(view, senas=((),) * 4) for _, view in odd_play(5, hands=10)]
        return player_named(name, ExitStack()).calls([Decision(view, Random(0)) for view in views])

    assert calls("hard-deaf", True) == calls("hard-deaf", False)
    assert calls("hard", True) != calls("hard", False)


def test_a_hands_100th_mus_round_is_an_error():
    class Dreamer(Player):
        def calls(self, questions):
            return [
                Call(q.seat, q.view.legal[0], cards=q.view.cards[: Kind.DESCARTE in q.view.legal])
                for q in questions
            ]

    with pytest.raises(ArenaError, match="100th mus round"):
        run(Contest(Dreamer("a"), Dreamer("b"), Rules(), 1, 0))


def test_the_interval_narrows_with_more_games_and_is_never_zero():
    assert margin([True, True, False, False] * 250) == pytest.approx(1.96 * 0.5 / 500**0.5, rel=0.01)
    assert margin([True] * 10) > margin([True] * 1000) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hard", "expert"], "no player called 'expert'. Choose from: easy, normal"),
        (["hard", "easy", "--games=0"], "1 or more"),
        (["hard", "easy", "--games=many"], "1 or more"),
        (["hard", "easy", "--reyes=6"], "invalid choice"),
        (["hard", "easy", "--target=0"], "invalid choice"),
        (["hard", "easy", "--house-rule=pedrete"], "invalid choice"),
        (["hard"], "required: B"),
    ],
)
def test_a_bad_argument_is_explained(arguments, message):
    with pytest.raises(CommandError, match=message):
        arena(*arguments)


@pytest.mark.parametrize(
    ("name", "cards", "calls", "expected"),
    [
        ("passive", "12o 12c 12e 12b", "0 mus", "no_hay_mus"),
        ("passive", "12o 12c 12e 12b", f"{CUT}, 0 envido 2", "no_quiero"),
        ("always-envido", "7o 6o 5o 4o", f"{CUT}, 0 paso", "envido 2"),
        ("always-envido", "7o 6o 5o 4o", f"{CUT}, 0 envido 30", "quiero"),
        ("always-envido", "12o 12c 5o 4o", f"{CUT}, 0 ordago", "no_quiero"),
        ("always-envido", "12o 12c 11o 4o", f"{CUT}, 0 ordago", "quiero"),
        ("always-ordago", "7o 6o 5o 4o", f"{CUT}, 0 envido 2", "ordago"),
        ("always-ordago", "7o 6o 5o 4o", f"{CUT}, 0 ordago", "quiero"),
        ("honest", "12o 12c 5o 4o", "0 mus", "mus"),
        ("honest", "12o 12c 7o 6o", "0 mus", "no_hay_mus"),
        ("honest", "12o 3c 5o 4o", f"{MUS}, 0 descarte 1b", "descarte 5o 4o"),
        ("honest", "12o 12c 12e 4o", f"{CUT}, 0 envido 5", "envido 2"),
        ("honest", "12o 12c 12e 4o", f"{CUT}, 0 envido 6", "quiero"),
        ("honest", "12o 12c 12e 4o", f"{CUT}, {PASOS}, 0 paso", "paso"),
        ("honest", "12o 12c 11o 4o", f"{CUT}, 0 ordago", "no_quiero"),
    ],
)
def test_a_yardstick_plays_as_its_table_says(name, cards, calls, expected):
    view = view_of(scene({0: "7b 6b 5b 1b", 1: cards}, calls), 1)
    assert Yardstick(name).calls([Decision(view, Random(0))])[0].words == expected
