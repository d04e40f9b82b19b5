"""Deals that fit all that a seat has seen, each as likely as that seat should think it."""

from math import perm

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from games.bots.arrays import Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.clues import beliefs, caught, clue_number
from games.bots.from_views import read
from games.bots.hands import CARD_RANKS, COPIES, all_hands
from games.bots.hearsay import fit_with_talk
from games.bots.lineup import Lineup
from games.bots.moves import PASSED, Move, nearest_move
from games.bots.people import PEOPLE
from games.bots.plain_play import urge_to_bet
from games.bots.seat_models import SeatModels
from games.bots.simulator import CATCH_RATE, Dealer, pass_senas, play
from games.bots.situation import situation_of
from games.engine.calls import Kind
from games.engine.events import Called, Dealt, Drew, Reshuffled
from games.engine.lances import Phase
from games.engine.seats import speaking_order
from games.engine.view import SeatView

#: Deals are drawn this many times over for each of two sieves: the cards, then the calls.
_SURPLUS = 3
#: Where few deals pass, more are drawn, up to this many times in all.
_MOST_SIFTS = 3
#: The chance given to a call that a seat's model would never make, so that bluffs and whims stay possible.
_COMPUTER_FLOOR, _HUMAN_FLOOR = 0.005, 0.05
_RARER_ORDAGO = 0.2
#: Or an órdago on cards that cannot win would rule out every deal.
_LEAST_CHANCE = 0.05
#: By n and k: the ways to take k cards in order from n.
_ORDERED = np.array([[perm(n, k) for k in range(17)] for n in range(9)], float)
_POSITIONS = np.arange(4)


class Guesses(Struct, frozen=True):
    batch: Batch
    dealer: Dealer
    models: SeatModels
    #: By deal and position: how a person in that seat plays.
    styles: Ints
    #: How many independent deals these are worth, since the likelier ones come up more than once.
    effective: float


def guess_deals(view: SeatView, count: int, lineup: Lineup, rng: np.random.Generator) -> Guesses:
    return Guesser(view, lineup, rng).guess(count)


class Guesser:
    """Few deals fit a long run of calls. So it learns which hands and styles do, and favours them."""

    def __init__(self, view: SeatView, lineup: Lineup, rng: np.random.Generator) -> None:
        self._view, self._models, self._rng = view, SeatModels(view, lineup), rng
        self._known = known = read([view], lineup.humans)
        self._thrown = _thrown_ranks(view, known.variant[0])
        self._live = COPIES[known.variant[0]] - np.bincount(self._thrown, minlength=COPIES.shape[1])
        told = fit_with_talk(view, lineup.humans)
        self._told = np.ones((4, 1)) if told is None else told[list(speaking_order(view.mano))]
        #: By position and hand: how often it was tried, and the sum of its fits, where 1 is an average one.
        self._tried, self._fitted = np.ones((2, 4, len(all_hands().counts)))
        #: The same, by position and style.
        self._styles_tried, self._styles_fitted = np.ones((2, 4, len(PEOPLE)))

    def guess(self, count: int) -> Guesses:
        sifted = [self._sift(count * _SURPLUS)]
        while len(sifted) < _MOST_SIFTS and sum(one[-1].sum() for one in sifted) < count / _SURPLUS:
            sifted.append(self._sift(count * _SURPLUS))
        hands, senas, styles, drawn, weights = map(np.concatenate, zip(*sifted, strict=True))
        drawn += np.arange(len(drawn)) // (count * _SURPLUS) * count * _SURPLUS**2
        # Evenly spaced picks repeat fewer deals than independent ones.
        picks = (np.arange(count) + self._rng.random()) / count * weights.sum()
        kept = self._rng.permutation(np.searchsorted(weights.cumsum()[:-1], picks, side="right"))
        batch, repeats = self._known.repeat(count), np.bincount(drawn[kept])
        batch.hands, batch.senas = hands[kept], senas[kept]
        effective = count**2 / float(repeats @ repeats)
        return Guesses(batch, self._dealer(batch.hands), self._models, styles[kept], effective)

    def _sift(self, count: int) -> tuple[Ints, Ints, Ints, Ints, Floats]:
        """Hands, señas, styles, a number that repeats share, and weights that sum to the deals' worth."""
        known, viewer, favour = self._known, self._known.actor[0], self._fitted / self._tried
        hands, drawn = _possible_hands(known, self._live, favour * self._told, count, self._rng)
        batch, dealer = known.repeat(count), self._dealer(hands)
        batch.hands, batch.senas = hands, pass_senas(hands, batch.senas_on, dealer.quiet, self._rng)
        batch.senas[:, viewer] = known.senas[0, viewer]
        if self._models.is_person[viewer]:
            # The others can have seen only the señas that the viewer did make, and the partner saw them all.
            noticed = self._rng.random((count, 4, 2)) < CATCH_RATE
            noticed[:, [viewer, viewer - 2]] = True
            batch.senas[:, :, viewer] = caught(known.senas[0, viewer, viewer], noticed)
        style_favour = self._styles_fitted / self._styles_tried
        styles = self._models.draw_styles(count, style_favour, self._rng)
        fits = _chance_of_calls(self._view, batch, dealer, self._models, styles)
        favoured = favour[_POSITIONS, hands] * style_favour[_POSITIONS, styles]
        relative = fits / np.average(fits, 0, 1 / favoured)
        np.add.at(self._tried, (_POSITIONS, hands), 1)
        np.add.at(self._fitted, (_POSITIONS, hands), relative / style_favour[_POSITIONS, styles])
        np.add.at(self._styles_tried, (_POSITIONS, styles), self._models.is_person)
        np.add.at(self._styles_fitted, (_POSITIONS, styles), relative * self._models.is_person)
        # Dividing by the favour keeps each deal as likely as it should be, whatever has been learned.
        weights = (fits / favoured).prod(1)
        return hands, batch.senas, styles, drawn, weights * weights.sum() / (weights @ weights)

    def _dealer(self, hands: Ints) -> Dealer:
        count, left = len(hands), self._live - all_hands().counts[hands].sum(1)
        stock = np.repeat(np.tile(np.arange(len(self._live)), count), left.ravel()).reshape(count, -1)
        cards = np.hstack([self._rng.permuted(stock, axis=1), np.tile(self._thrown, (count, 1))])
        return Dealer(cards, np.tile(self._models.is_person, (count, 1)), self._rng)


def _thrown_ranks(view: SeatView, variant: int) -> Ints:
    """The viewer's discards that nobody else can be holding."""
    if any(isinstance(event, Reshuffled) for event in view.events):
        return np.zeros(0, int)
    thrown = [card for cards in view.discarded for card in cards if card not in view.cards]
    return np.array([CARD_RANKS[variant][card] for card in thrown], int)


def _possible_hands(
    known: Batch, live: Ints, favour: Floats, count: int, rng: np.random.Generator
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
        chances = beliefs(clues[position, None])[0] * scarcity * favour[position]
        hands[:, position] = rng.choice(len(chances), len(hands), p=chances / chances.sum())
    # The three were drawn apart, so weigh each deal by how well they fit in one deck.
    fit = _ORDERED[unseen, counts[hands[:, others]].sum(1)].prod(1) / ways[hands[:, others]].prod(1)
    drawn = rng.choice(len(hands), count, p=fit / fit.sum())
    return hands[drawn], drawn


def _chance_of_calls(
    view: SeatView, deals: Batch, dealer: Dealer, models: SeatModels, styles: Ints
) -> Floats:
    """Replays the calls since the last draw: by deal and position, how likely was it to make its own?"""
    start, score = 0, view.score
    for index, event in enumerate(view.events):
        if isinstance(event, Dealt | Drew):
            start, score = index + 1, event.score if isinstance(event, Dealt) else score
    before = replace(view, events=view.events[:start], score=score, phase=Phase.MUS, envite=None, settled=())
    batch = read([before]).repeat(len(deals))
    batch.hands, batch.senas = deals.hands, deals.senas
    weights = np.ones((len(deals), 4))
    for call in view.events[start:]:
        if not isinstance(call, Called) or call.kind is Kind.DESCARTE:
            continue
        position, move = (call.seat - view.mano) % 4, nearest_move(call.kind, call.amount)
        batch.actor[:] = position
        if call.seat != view.seat:
            seen = situation_of(batch)
            unusual = _chance_of_a_whim(move, seen.now.pair, by_a_person=models.is_person[position])
            weights[:, position] *= models.chance_of(move, seen, styles, dealer.rng) + unusual
        if call.kind is Kind.MUS:
            # Noted and not played, since the fourth would serve new cards.
            batch.marks[:, position, MUS_STAGE, PASSED] += 1
        else:
            play(batch, dealer, np.full(len(batch), move), np.full(len(batch), call.amount))
    return weights


def _chance_of_a_whim(move: Move, chance: Floats, *, by_a_person: bool) -> Floats | float:
    """Of a call that the seat's model would not make. `chance` is its pair's in the lance."""
    floor = _HUMAN_FLOOR if by_a_person else _COMPUTER_FLOOR
    if move <= Move.QUIERO:
        return floor
    # Even an unusual bet suggests good cards, and a careful person stakes the game only on the best.
    if move is not Move.ORDAGO:
        return floor * np.exp(urge_to_bet(chance))
    care = 6 * np.maximum(chance, _LEAST_CHANCE) ** 6 if by_a_person else 1
    return floor * _RARER_ORDAGO * np.exp(urge_to_bet(chance)) * care
