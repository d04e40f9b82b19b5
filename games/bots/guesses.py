"""Deals that fit all that a seat has seen, each as likely as that seat should think it."""

from math import perm

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from games.bots.arrays import Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.clues import beliefs, clue_number
from games.bots.hands import CARD_RANKS, COPIES, all_hands
from games.bots.hard import trained
from games.bots.hearsay import fit_with_talk
from games.bots.moves import PASSED, Move, nearest_move
from games.bots.plain_play import urge_to_bet
from games.bots.prudence import prudent_moves
from games.bots.reading import read
from games.bots.simulator import Dealer, pass_senas, play
from games.bots.situation import situation_of
from games.engine.calls import Kind
from games.engine.events import Called, Dealt, Drew, Reshuffled
from games.engine.lances import Phase
from games.engine.seats import speaking_order
from games.engine.view import SeatView

#: Deals are drawn this many times over for each of two sieves: the cards, then the calls.
_SURPLUS = 4
#: The chance given to a call that Hard would never make, so that bluffs and whims stay possible.
_COMPUTER_FLOOR, _HUMAN_FLOOR = 0.005, 0.08
#: By n and k: the ways to take k cards in order from n.
_ORDERED = np.array([[perm(n, k) for k in range(17)] for n in range(9)], float)


class Guesses(Struct, frozen=True):
    batch: Batch
    dealer: Dealer
    #: How many independent deals these are worth, since the likelier ones come up more than once.
    effective: float


def guess_deals(view: SeatView, count: int, humans: frozenset[int], rng: np.random.Generator) -> Guesses:
    known = read([view], humans)
    viewer, variant = known.actor[0], known.variant[0]
    thrown = _thrown_ranks(view, variant)
    live = COPIES[variant] - np.bincount(thrown, minlength=COPIES.shape[1])
    told = fit_with_talk(view, humans)
    by_position = np.ones((4, 1)) if told is None else told[list(speaking_order(view.mano))]
    hands, drawn = _possible_hands(known, live, count * _SURPLUS, rng, by_position)

    batch = known.repeat(len(hands))
    quiet = np.tile([seat in humans for seat in speaking_order(view.mano)], (len(hands), 1))
    batch.hands, batch.senas = hands, pass_senas(hands, batch.senas_on, quiet, rng)
    batch.senas[:, viewer] = known.senas[0, viewer]
    left = live - all_hands().counts[hands].sum(1)
    stock = np.repeat(np.tile(np.arange(len(live)), len(hands)), left.ravel()).reshape(len(hands), -1)
    dealer = Dealer(np.hstack([rng.permuted(stock, axis=1), np.tile(thrown, (len(hands), 1))]), quiet, rng)

    weights = _chance_of_calls(view, batch, dealer, humans)
    kept = rng.choice(len(hands), count, p=weights / weights.sum())
    repeats = np.bincount(drawn[kept])
    return Guesses(batch.take(kept), dealer.take(kept), count**2 / float(repeats @ repeats))


def _thrown_ranks(view: SeatView, variant: int) -> Ints:
    """The viewer's discards that nobody else can be holding."""
    if any(isinstance(event, Reshuffled) for event in view.events):
        return np.zeros(0, int)
    thrown = [card for cards in view.discarded for card in cards if card not in view.cards]
    return np.array([CARD_RANKS[variant][card] for card in thrown], int)


def _possible_hands(
    known: Batch, live: Ints, count: int, rng: np.random.Generator, told: Floats
) -> tuple[Ints, Ints]:
    """Hands by row and position that one deck could deal, and a number that repeated rows share."""
    viewer, counts = known.actor[0], all_hands().counts
    clues = clue_number(known.variant, known.drew[0], known.senas[0, viewer], known.declared[0])
    unseen = live - counts[known.hands[0, viewer]]
    ways = _ORDERED[unseen, counts].prod(1)
    scarcity = ways / _ORDERED[COPIES[known.variant[0]], counts].prod(1).clip(1)

    hands = np.tile(known.hands, (count * _SURPLUS, 1))
    others = np.arange(4) != viewer
    for position in np.flatnonzero(others):
        chances = beliefs(clues[position, None])[0] * scarcity * told[position]
        hands[:, position] = rng.choice(len(chances), len(hands), p=chances / chances.sum())
    # The three were drawn apart, so weigh each deal by how well they fit in one deck.
    fit = _ORDERED[unseen, counts[hands[:, others]].sum(1)].prod(1) / ways[hands[:, others]].prod(1)
    drawn = rng.choice(len(hands), count, p=fit / fit.sum())
    return hands[drawn], drawn


def _chance_of_calls(view: SeatView, deals: Batch, dealer: Dealer, humans: frozenset[int]) -> Floats:
    """Replays the calls since the last draw: how likely were the others to make them with each deal?"""
    start, score = 0, view.score
    for index, event in enumerate(view.events):
        if isinstance(event, Dealt | Drew):
            start, score = index + 1, event.score if isinstance(event, Dealt) else score
    before = replace(view, events=view.events[:start], score=score, phase=Phase.MUS, envite=None, settled=())
    batch = read([before], humans).repeat(len(deals))
    batch.hands, batch.senas = deals.hands, deals.senas
    weights = np.ones(len(deals))
    for call in view.events[start:]:
        if not isinstance(call, Called) or call.kind is Kind.DESCARTE:
            continue
        position, move = (call.seat - view.mano) % 4, nearest_move(call.kind, call.amount)
        batch.actor[:] = position
        if call.seat != view.seat:
            seen = situation_of(batch)
            floor = _HUMAN_FLOOR if call.seat in humans else _COMPUTER_FLOOR
            # Where Hard would not bet with any cards, a bet still suggests good ones.
            unusual = floor * np.exp(urge_to_bet(seen.now.pair)) if move > Move.QUIERO else floor
            weights *= trained().policy.played_chances(seen, prudent_moves(seen))[:, move] + unusual
        if call.kind is Kind.MUS:
            # Noted and not played, since the fourth would serve new cards.
            batch.marks[:, position, MUS_STAGE, PASSED] += 1
        else:
            play(batch, dealer, np.full(len(batch), move), np.full(len(batch), call.amount))
    return weights
