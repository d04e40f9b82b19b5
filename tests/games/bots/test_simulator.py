"""Hard learns in the simulator and plays at the engine's table, so the two must agree to the last number."""

from functools import cache
from itertools import cycle, islice
from random import Random

import numpy as np
import pytest

from games.bots.clues import sena_code, true_codes
from games.bots.discards import discard_table
from games.bots.features import features
from games.bots.from_views import read
from games.bots.hands import COPIES, all_hands, hand_number
from games.bots.moves import Move, to_call
from games.bots.simulator import deal, draw, play_out
from games.bots.situation import situation_of
from games.bots.variants import VARIANTS, variant_number
from games.engine.calls import Call, Kind
from games.engine.cards import DECK, RANK
from games.engine.chance import random_hands
from games.engine.hand import Deal, start
from games.engine.holdings import holdings
from games.engine.lances import Phase
from games.engine.match import REYES, TARGETS
from games.engine.play import apply
from games.engine.seats import speaking_order
from games.engine.variant import HouseRule, Variant
from games.engine.view import view_of
from games.lab.arena.game import exchange_senas

MOVE_WEIGHTS = np.array([6, 1, 6, 6, 4, 3, 1, 0.3, 0.2, 0.3])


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
    """By pair, the mano's first. The winners of an órdago need nothing, whatever their score."""
    pairs = [seat % 2 for seat in speaking_order(hand.mano)[:2]]
    return [0 if pair == hand.winner else hand.deal.target - hand.score[pair] for pair in pairs]


@cache
def changed_by(variant):
    return [held for held in holdings(variant) if held not in holdings(Variant(variant.reyes))]


def searching_cards(variant, rng):
    """A hand that a house rule changes is rare, so half the deals have one, and a close rival for it."""
    if not changed_by(variant) or rng.random() < 0.5:
        return random_hands(rng)
    changed = rng.choice(changed_by(variant))
    rival = rng.choice([held for held in holdings(variant) if held.points == changed.points])
    deck, picked = rng.sample(DECK, len(DECK)), []
    for rank in changed.ranks + rival.ranks:
        picked.append(next((card for card in deck if RANK[variant.reyes][card] == rank), deck[0]))
        deck.remove(picked[-1])
    cards = picked + deck
    return tuple(rng.sample([tuple(cards[at : at + 4]) for at in range(0, 16, 4)], 4))


def copy_cards(hand, senas, batch, row):
    order = speaking_order(hand.mano)
    batch.hands[row] = [hand_number(hand.cards[seat], hand.deal.variant) for seat in order]
    batch.senas[row] = [[sena_code(senas[v][s], s == (v + 2) % 4) for s in order] for v in order]


def test_the_variants_are_every_set_of_house_rules_with_either_deck():
    assert len(set(VARIANTS)) == len(REYES) * 2 ** len(HouseRule)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.sweep
def test_the_simulator_shows_and_scores_what_the_engine_does(target):
    rng, hands = Random(target), []
    for variant in islice(cycle(VARIANTS), 500):
        score, cards = (rng.randrange(target), rng.randrange(target)), searching_cards(variant, rng)
        hands.append(
            start(Deal(variant.reyes, target, rng.randrange(4), score, cards, False, variant.house_rules))
        )
    batch, dealer = dealt(len(hands), 8)
    batch.variant[:] = [variant_number(hand.deal.variant) for hand in hands]
    batch.need[:] = [needs(hand) for hand in hands]
    senas = {}

    def play_both(playing, numbers):
        views = []
        for row, number in enumerate(numbers):
            hand = hands[number]
            assert not hand.over
            while hand.phase is Phase.DESCARTE:
                seat = hand.to_act[0]
                cards = hand.cards[seat][: rng.randint(1, 4)]
                playing.drew[row, (seat - hand.mano) % 4] = len(cards)
                hand = hands[number] = apply(hand, Call(seat, Kind.DESCARTE, cards=cards), rng.choice)
            if hand.phase is Phase.MUS and hand.to_act[0] == hand.mano:
                senas[number] = exchange_senas(hand, rng)
                copy_cards(hand, senas[number], playing, row)
            views.append(view_of(hand, hand.to_act[0], senas=senas[number][hand.to_act[0]]))
        simulated, real = situation_of(playing), situation_of(read(views))
        assert (simulated.deje == real.deje).all()
        np.testing.assert_allclose(features(simulated), features(real), atol=1e-5)
        moves = [rng.choices(list(Move), weights)[0] for weights in (MOVE_WEIGHTS * simulated.legal).tolist()]
        for number, view, move in zip(numbers, views, moves, strict=True):
            hands[number] = apply(hands[number], to_call(move, view.seat, target), rng.choice)
        return np.array(moves)

    finished = play_out(batch, dealer, play_both)
    assert all(hand.over for hand in hands)
    assert finished.need.clip(0).tolist() == [needs(hand) for hand in hands]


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
