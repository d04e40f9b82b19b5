from random import Random

import numpy as np
import pytest

from games.bots.guesses import guess_deals
from games.bots.hands import COPIES, GRANDE, PARES, all_hands
from games.bots.lineup import ALL_HARD, Lineup
from games.bots.review import assess, game_chance, lance_chances
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.play import check
from games.engine.senas import Sena
from games.engine.view import view_of
from games.lab.training.calibration import calibrate
from tests.games.bots.scenes import CUT, PASOS, odd_play, scene, view_with_senas

ORDAGO = f"{CUT}, 0 paso, 1 paso, 2 ordago, 3 no_quiero"


def test_accepting_an_ordago_with_the_best_cards_is_worth_the_game():
    view = view_of(scene({1: "12o 12c 12e 12b"}, ORDAGO, reyes=4), 1)
    assessment = assess(view, deals=100)
    best, other = assessment.options
    assert (best.call, best.chance, best.error) == (Call(1, Kind.QUIERO), 1, 0)
    assert other.loss > 10 * other.loss_error > 0
    assert assessment.suggestion == best.call
    assert assessment.lances[Phase.GRANDE] > 0.9


def test_the_same_view_and_seed_give_the_same_assessment():
    mine = {1: "12o 3o 11o 4o"}
    one, other = (
        view_of(scene({**mine, 2: cards}, ORDAGO), 1) for cards in ("12c 12e 12b 3c", "4c 5c 6c 7c")
    )
    assert assess(one, deals=50) == assess(other, deals=50)
    assert assess(one, deals=50) != assess(one, deals=50, seed=1)


def test_the_error_matches_how_much_the_estimate_varies_between_seeds():
    view = view_of(scene({1: "12o 3o 11c 4o"}, ORDAGO), 1)
    options = [assess(view, seed=seed, deals=60).options for seed in range(16)]
    accepted = [option for found in options for option in found if option.call.kind is Kind.QUIERO]
    assert 0.5 < np.std([o.chance for o in accepted]) / np.mean([o.error for o in accepted]) < 1.6


def test_the_call_under_review_is_weighed_whatever_its_size():
    made = Call(0, Kind.ENVIDO, 37)
    options = assess(
        view_with_senas(scene({0: "7o 6o 5o 4o", 2: "7c 6c 5c 4c"}, CUT), 0), made, deals=150
    ).options
    [reviewed] = [option for option in options if option.call == made]
    assert reviewed.loss > 0


def test_throwing_away_three_reyes_is_a_clear_mistake():
    view = view_of(scene({0: "12o 12c 3o 4o"}, "0 mus, 1 mus, 2 mus, 3 mus"), 0)
    options = {frozenset(option.call.cards): option for option in assess(view, deals=120).options}
    assert len(options) == 15
    blunder = options[frozenset({"12o", "12c", "3o"})]
    assert blunder.loss > 3 * blunder.loss_error


def test_any_decision_after_any_legal_history_can_be_assessed():
    for hand, view in Random(0).sample(list(odd_play(4, hands=20)), 16):
        for option in assess(view, humans=frozenset({0, 1}), deals=8).options:
            check(hand, option.call)
            assert 0 <= option.chance <= 1


def test_guessed_deals_fit_one_deck_and_the_declarations():
    hands = {0: "12o 12c 5o 4o", 1: "7c 6c 5c 1c", 2: "12e 11e 10e 5e", 3: "11b 11o 10b 1b"}
    view = view_of(scene(hands, f"{CUT}, {PASOS}, {PASOS}", reyes=4), 0, senas_on=False)
    guessed = guess_deals(view, 100, ALL_HARD, np.random.default_rng(0)).batch.hands
    assert (all_hands().counts[guessed].sum(1) <= COPIES[1]).all()
    assert (all_hands().holds[guessed, PARES] == [True, False, False, True]).all()


def test_a_bet_makes_the_bettors_guessed_cards_better():
    def rivals_best(call):
        view = view_of(scene({1: "7o 6o 5o 4o"}, f"{CUT}, {call}"), 1)
        guessed = guess_deals(view, 300, ALL_HARD, np.random.default_rng(0)).batch.hands
        return all_hands().percentile[guessed[:, ::2], GRANDE].max(1).mean()

    assert rivals_best("0 envido 2") > rivals_best("0 paso") + 0.03


def test_a_refused_lance_is_decided_whatever_the_cards_even_out_of_turn():
    hand = scene({1: "12o 12c 12e 12b"}, f"{CUT}, 0 envido 2, 1 no_quiero, 3 no_quiero")
    chances = lance_chances(view_of(hand, 1))
    assert chances[Phase.GRANDE] == 0
    assert chances[Phase.PARES] > 0.9


def test_the_chance_of_the_game_follows_the_score_and_the_mano():
    assert game_chance((0, 0), 0, 0) == pytest.approx(0.5, abs=0.04)
    assert game_chance((30, 10), 1, 0) > 0.8
    assert game_chance((30, 10), 1, 1) == pytest.approx(1 - game_chance((30, 10), 1, 0))
    assert game_chance((20, 5), 2, 0, target=30) == game_chance((30, 15), 0, 0)
    assert (game_chance((40, 39), 0, 0), game_chance((40, 39), 1, 1)) == (1, 0)


def test_lance_chances_are_calibrated_in_self_play():
    found = calibrate(0, 600, np.random.default_rng(0)).lances
    assert len(found) == 10
    assert max(abs(tenth.predicted - tenth.observed) for tenth in found) < 0.04


@pytest.mark.filterwarnings("error")
def test_a_persons_ordago_on_cards_that_cannot_win_leaves_every_deal_possible():
    hands = {0: "12o 12c 7o 4o", 1: "1o 1c 6o 5o", 2: "11c 7c 6c 4c", 3: "10e 7e 5e 4e"}
    hand = scene(hands, f"{CUT}, {PASOS}, {PASOS}, 0 envido 2, 1 ordago")
    view = view_of(hand, 0, senas=((), (Sena.DOS_ASES,), (), ()))
    guesses = guess_deals(view, 100, Lineup(humans=frozenset({0, 1, 3})), np.random.default_rng(0))
    assert guesses.effective > 20
