import numpy as np
import pytest

from games.bots.from_views import read
from games.bots.moves import Move
from games.bots.network import softmax
from games.bots.prudence import prudent_moves
from games.bots.situation import situation_of
from games.lab.training.customs import floors_of, slope_to_floors, veiled_ordagos
from tests.games.bots.scenes import CUT, scene, view_with_senas

THREE_REYES, NOTHING = "12o 12c 12e 7o", "7c 6c 5c 4c"


def first_to_speak(cards, score=(0, 0)):
    return situation_of(read([view_with_senas(scene({0: cards}, CUT, score), 0)]))


def test_a_custom_revives_a_move_that_is_never_made_and_stops_at_its_floor():
    seen = first_to_speak(THREE_REYES)
    allowed, scores = prudent_moves(seen), np.zeros((1, len(Move)), np.float32)
    scores[0, Move.PASO] = 20
    for _ in range(200):
        scores -= slope_to_floors(floors_of(seen), scores, allowed)
    assert softmax(scores, allowed)[0, Move.PASO] == pytest.approx(0.3, abs=0.02)


def test_no_custom_asks_for_a_bet_on_poor_cards():
    seen, scores = first_to_speak(NOTHING), np.zeros((1, len(Move)), np.float32)
    scores[0, Move.PASO] = 20
    assert not slope_to_floors(floors_of(seen), scores, prudent_moves(seen)).any()


@pytest.mark.parametrize(
    ("rivals", "veiled"),
    [
        (20, []),
        (30, [Move.ENVIDO_10]),
        (35, [Move.ENVIDO_5, Move.ENVIDO_10]),
        (39, [Move.ENVIDO_5, Move.ENVIDO_10]),
    ],
)
def test_a_large_envido_that_stakes_the_game_counts_as_an_ordago(rivals, veiled):
    [found] = veiled_ordagos(first_to_speak(THREE_REYES, (10, rivals)))
    assert [move for move in tuple(Move)[: Move.ENVIDO_20] if found[move]] == veiled


def test_no_custom_says_how_often_to_accept():
    seen = situation_of(read([view_with_senas(scene({1: THREE_REYES}, f"{CUT}, 0 envido 2"), 1)]))
    for favourite in (Move.QUIERO, Move.NO_QUIERO):
        scores = np.zeros((1, len(Move)), np.float32)
        scores[0, favourite] = 5
        slope = slope_to_floors(floors_of(seen), scores, prudent_moves(seen))
        assert seen.legal[0, favourite]
        assert not slope[0, [Move.QUIERO, Move.NO_QUIERO]].any()
