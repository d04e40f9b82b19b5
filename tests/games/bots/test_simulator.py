"""Hard learns in the simulator and plays at the engine's table, so the two must agree to the last number."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots.arena.game import exchange_senas
from games.bots.batch import OVER
from games.bots.clues import sena_code, true_codes
from games.bots.discards import discard_table
from games.bots.features import features
from games.bots.hands import COPIES, all_hands, hand_number
from games.bots.moves import Move, to_call
from games.bots.reading import read
from games.bots.simulator import deal, draw, play
from games.bots.situation import situation_of
from games.engine.calls import Call, Kind
from games.engine.chance import random_hands
from games.engine.hand import Deal, start
from games.engine.lances import Phase
from games.engine.match import REYES
from games.engine.play import apply
from games.engine.seats import speaking_order
from games.engine.view import view_of

MOVE_WEIGHTS = np.array([9, 1, 6, 6, 4, 3, 1, 0.3, 0.2, 0.3])


def dealt(size, reyes, need=(40, 40), quiet=False):
    return deal(
        np.full(size, REYES.index(reyes)),
        np.ones(size, bool),
        np.tile(need, (size, 1)),
        np.zeros((size, 4, 6)),
        np.full((size, 4), quiet),
        np.random.default_rng(0),
    )


def needs(hand):
    return [hand.deal.target - hand.score[seat % 2] for seat in speaking_order(hand.mano)[:2]]


def copy_cards(hand, senas, batch):
    order = speaking_order(hand.mano)
    batch.hands[0] = [hand_number(hand.cards[seat], hand.deal.reyes) for seat in order]
    batch.senas[0] = [[sena_code(senas[v][s], s == (v + 2) % 4) for s in order] for v in order]


@pytest.mark.parametrize("reyes", REYES)
def test_the_simulator_shows_and_scores_what_the_engine_does(reyes):
    rng = Random(reyes)
    for _ in range(30):
        score = (rng.randrange(40), rng.randrange(40))
        hand = start(Deal(reyes, 40, rng.randrange(4), score, random_hands(rng)))
        batch, dealer = dealt(1, reyes, needs(hand))
        while not hand.over:
            seat = hand.to_act[0]
            if hand.phase is Phase.DESCARTE:
                cards = hand.cards[seat][: rng.randint(1, 4)]
                batch.drew[0, (seat - hand.mano) % 4] = len(cards)
                hand = apply(hand, Call(seat, Kind.DESCARTE, cards=cards), rng.choice)
                continue
            if hand.phase is Phase.MUS:
                senas = exchange_senas(hand, rng)
                copy_cards(hand, senas, batch)
            simulated, real = (
                situation_of(batch),
                situation_of(read([view_of(hand, seat, senas=senas[seat])])),
            )
            np.testing.assert_allclose(features(simulated), features(real), atol=1e-5)
            [move] = rng.choices(list(Move), MOVE_WEIGHTS * simulated.legal[0])
            hand = apply(hand, to_call(move, seat, 40), rng.choice)
            play(batch, dealer, np.array([move]))
        if hand.winner is not None:
            hand = replace(
                hand, score=tuple(40 if pair == hand.winner else hand.score[pair] for pair in (0, 1))
            )
        assert batch.stage[0] == OVER
        assert batch.need[0].clip(0).tolist() == needs(hand)


@pytest.mark.parametrize("reyes", REYES)
def test_draws_keep_the_kept_cards_and_the_whole_deck(reyes):
    batch, dealer = dealt(200, reyes)
    hands = all_hands()
    for _ in range(4):
        kept = ~discard_table().throw[batch.hands]
        kept_counts = ((hands.ranks[batch.hands][..., None] == np.arange(10)) & kept[..., None]).sum(2)
        draw(batch, dealer, np.arange(200))
        assert (hands.counts[batch.hands] >= kept_counts).all()
        in_stock = (dealer.stock[..., None] == np.arange(10)).sum(1)
        assert (hands.counts[batch.hands].sum(1) + in_stock == COPIES[REYES.index(reyes)]).all()


def test_a_sena_always_reaches_the_partner_and_a_rival_one_time_in_five():
    batch, _ = dealt(4000, 8)
    sent = true_codes()[batch.hands[:, 0]]
    assert (batch.senas[:, 2, 0] == sent).all()
    ciego = sent == sena_code(("ciego",), True)
    assert (batch.senas[ciego, 1, 0] > 0).mean() == pytest.approx(0.2, abs=0.03)
