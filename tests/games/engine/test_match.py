from random import Random

import pytest
from msgspec.structs import replace

from games.engine.match import Length, Rules, Standing, first_hand, is_adentro, next_hand
from games.engine.random_play import random_match
from tests.tables import dealt


@pytest.mark.parametrize(
    ("rules", "game_winners", "final"),
    [
        (Rules(length=Length.GAME), [1], Standing((0, 1), (0, 0), 1)),
        (Rules(), [0, 1, 0], Standing((2, 1), (1, 0), 0)),
        (Rules(games_per_vaca=4), [1, 1, 1, 0, 1], Standing((1, 4), (0, 1), 1)),
        (Rules(length=Length.PARTIDA), [0, 0, 1, 0, 1, 1, 1], Standing((0, 2), (1, 2), 1)),
    ],
)
def test_a_match_ends_with_the_game_that_decides_it(rules, game_winners, final):
    standing = Standing()
    for pair in game_winners:
        assert standing.winner is None
        standing = standing.after(replace(dealt(), winner=pair), rules)
    assert standing == final


def test_the_mano_moves_on_and_the_score_carries_over_until_a_game_is_won():
    hand = dealt(mano=3, score=(12, 7), corrido=True)
    same_game, new_game = next_hand(hand, Random(1)), next_hand(replace(hand, winner=0), Random(1))

    assert (same_game.mano, same_game.score, same_game.deal.corrido) == (0, (12, 7), False)
    assert (new_game.mano, new_game.score) == (0, (0, 0))


def test_any_seat_may_be_the_first_mano():
    assert {first_hand(Rules(), Random(seed)).mano for seed in range(30)} == {0, 1, 2, 3}


def test_a_random_vaca_has_two_or_three_games():
    lengths = {
        sum(hand.winner is not None for hand in random_match(Rules(), Random(seed))) for seed in range(20)
    }
    assert lengths == {2, 3}


def test_adentro_is_within_five_of_the_target():
    assert [piedras for piedras in range(41) if is_adentro(piedras, 40)] == [35, 36, 37, 38, 39]


def test_impossible_rules_are_named():
    with pytest.raises(ValueError, match="target must be one of 25, 30, 35, 40"):
        Rules(target=41)
