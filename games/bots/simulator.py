"""The rules again, over a whole `Batch` at a time: the engine is too slow for millions of hands.

A test holds it to the engine. It differs in one thing: a spent stock is reused without a reshuffle.
"""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from games.bots import batch as columns
from games.bots import moves as marks
from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, NOBODY, OVER, Batch
from games.bots.clues import NO, YES, caught, true_codes
from games.bots.discards import discard_table
from games.bots.hands import DECK_RANKS, JUEGO, PARES, all_hands
from games.bots.moves import AMOUNTS, Move
from games.bots.variants import dejes

CATCH_RATE = 0.2
_DEALT, _STOCK = 16, 24
_POSITIONS = np.arange(4)
_MARKS = np.array(marks.MARKS)


class Dealer(Struct):
    """What a batch does not hold, by row: the stock, and the positions that send only some señas."""

    stock: Ints
    quiet: Flags
    rng: np.random.Generator

    def take(self, rows: Ints | Flags) -> "Dealer":
        return Dealer(self.stock[rows], self.quiet[rows], self.rng)


def deal(
    variant: Ints, senas_on: Flags, need: Ints, tallies: Floats, quiet: Flags, rng: np.random.Generator
) -> tuple[Batch, Dealer]:
    size = len(variant)
    decks = rng.permuted(DECK_RANKS[variant], axis=1)
    batch = Batch(
        variant=variant,
        senas_on=senas_on,
        hands=_numbers(variant, decks[:, :_DEALT].reshape(size, 4, 4)),
        need=need.copy(),
        stage=np.full(size, MUS_STAGE),
        actor=np.zeros(size, int),
        mus_rounds=np.zeros(size, int),
        drew=np.zeros((size, 4), np.int16),
        senas=np.zeros((size, 4, 4), np.int16),
        declared=np.zeros((size, 4, 2), np.int16),
        speakers=np.ones((size, 4), bool),
        stake=np.zeros(size, int),
        deje=np.zeros(size, int),
        ordago=np.zeros(size, bool),
        last_word=np.zeros(size, bool),
        marks=np.zeros((size, 4, 5, 5), np.float32),
        accepted=np.zeros((size, 4), int),
        conceded=np.full((size, 4), NOBODY),
        tallies=tallies.astype(np.float32),
    )
    batch.senas[:] = pass_senas(batch.hands, senas_on, quiet, rng)
    return batch, Dealer(decks[:, _DEALT:].astype(np.int8), quiet, rng)


def pass_senas(hands: Ints, senas_on: Flags, quiet: Flags, rng: np.random.Generator) -> Ints:
    """Seña codes by row, viewer and sender. A quiet position sends each seña half of the time."""
    codes = true_codes()[hands]
    sent = np.where(quiet, caught(codes, rng.random((*hands.shape, 2)) < 0.5), codes)
    seen = caught(sent[:, None], rng.random((len(hands), 4, 4, 2)) < CATCH_RATE)
    seen[:, _POSITIONS, _POSITIONS] = 0
    seen[:, _POSITIONS, _POSITIONS - 2] = sent[:, _POSITIONS - 2]
    passed: Ints = seen * senas_on[:, None, None]
    return passed


def play(batch: Batch, dealer: Dealer, moves: Ints, amounts: Ints | None = None) -> None:
    """Make each row's move. `amounts` overrides the envidos' sizes.

    A hand that an órdago ended is left with `ordago` set.
    """
    amounts = AMOUNTS[moves] if amounts is None else amounts
    _record(batch, moves, amounts)
    mus, cut, paso, refusal, quiero = (np.flatnonzero(moves == move) for move in range(Move.ENVIDO_2))
    batch.actor[mus] = (batch.actor[mus] + 1) % 4
    draw(batch, dealer, mus[batch.actor[mus] == 0])
    batch.stage[cut] = -1
    bets = np.flatnonzero(moves > Move.QUIERO)
    _bet(batch, bets, moves[bets], amounts[bets])
    closed = [cut, _pass(batch, paso), _refuse(batch, refusal), _accept(batch, quiero)]
    _open_next(batch, np.concatenate(closed))


def play_out(batch: Batch, dealer: Dealer, choose: Callable[[Batch, Ints], Ints]) -> Batch:
    """Play every hand to its end. `choose` is given those still in play, and their original rows."""
    rows = np.arange(len(batch))
    finished = batch.take(rows)
    while True:
        over = batch.stage == OVER
        finished.put(rows[over], batch.take(over))
        if over.all():
            return finished
        batch, dealer, rows = batch.take(~over), dealer.take(~over), rows[~over]
        play(batch, dealer, choose(batch, rows))


def draw(batch: Batch, dealer: Dealer, rows: Ints, throws: Flags | None = None) -> None:
    """Serve a round of mus. `throws` has flags by row, position and card; by default, the best."""
    if not len(rows):
        return
    throws = discard_table().throw[batch.hands[rows]] if throws is None else throws
    thrown = throws.reshape(-1, _DEALT)
    cards, stock = all_hands().ranks[batch.hands[rows]].reshape(-1, _DEALT), dealer.stock[rows]
    row, card = np.nonzero(thrown)
    place = thrown.cumsum(1)[row, card] - 1
    cards[row, card], stock[row, place] = stock[row, place], cards[row, card]
    # The discards have taken the served cards' places, and now go to the bottom.
    rolled = (np.arange(_STOCK) + thrown.sum(1, keepdims=True)) % _STOCK
    dealer.stock[rows] = np.take_along_axis(stock, rolled, axis=1)
    batch.hands[rows] = _numbers(batch.variant[rows], cards.reshape(-1, 4, 4))
    batch.senas[rows] = pass_senas(batch.hands[rows], batch.senas_on[rows], dealer.quiet[rows], dealer.rng)
    batch.drew[rows], batch.marks[rows], batch.actor[rows] = throws.sum(2), 0, 0
    batch.mus_rounds[rows] += 1


def deje_of_next_bet(batch: Batch, rows: Ints) -> Ints:
    """What refusing would pay, if the actor bet or raised now."""
    lance = batch.stage[rows] % MUS_STAGE
    punto = (lance == JUEGO) & (batch.declared[rows, :, JUEGO - PARES] != YES).all(1)
    deje: Ints = dejes()[batch.variant[rows], lance + punto, batch.stake[rows]]
    return deje


class Showdown(Struct, frozen=True):
    #: By lance: the pair with the best cards.
    best: Ints
    #: By pair and lance: what it gets on top of the stake if it wins.
    worth: Ints

    def won_by(self, pair: Ints) -> Flags:
        """By lance: whether that pair has the best cards. Nobody wins Pares if nobody has any."""
        won: Flags = self.best == pair[:, None]
        won[:, PARES] &= self.worth[:, :, PARES].any(1)
        return won

    def need_after(self, need: Ints, accepted: Ints, conceded: Ints) -> Ints:
        """Pays the lances in order, until a pair goes out."""
        first, second = need.T.copy()
        for lance in range(4):
            stake, refused = accepted[:, lance], conceded[:, lance] != NOBODY
            if lance < PARES:
                stake = np.maximum(stake, ~refused)
            winner = np.where(refused, conceded[:, lance], self.best[:, lance])
            going_on = (first > 0) & (second > 0)
            first -= (stake + self.worth[:, 0, lance]) * (going_on & (winner == 0))
            second -= (stake + self.worth[:, 1, lance]) * (going_on & (winner == 1))
        return np.stack([first, second], axis=1)


def showdown(hands: Ints) -> Showdown:
    table = all_hands()
    held = table.worth[hands]
    worth = held[:, :2] + held[:, 2:]
    worth[:, :, JUEGO] += (worth[:, 0, JUEGO] + worth[:, 1, JUEGO] == 0)[:, None]
    return Showdown(table.order[hands].argmax(1) % 2, worth)


def _numbers(variant: Ints, ranks: Ints) -> Ints:
    numbers: Ints = all_hands().number[variant[:, None], *ranks.transpose(2, 0, 1)]
    return numbers


def _record(batch: Batch, moves: Ints, amounts: Ints) -> None:
    rows, actor, facing = np.arange(len(batch)), batch.actor, batch.deje > 0
    ordago = moves == Move.ORDAGO
    batch.marks[rows, actor, batch.stage, _MARKS[moves]] += 1
    weight = np.where(ordago, marks.ORDAGO_WEIGHT, marks.BET_WEIGHTS.take(amounts, mode="clip"))
    batch.marks[rows, actor, batch.stage, marks.WEIGHT] += weight
    tallies = batch.tallies
    tallies[rows, actor, np.where(facing, columns.ANSWERS, columns.OPENINGS)] += batch.stage != MUS_STAGE
    tallies[rows, actor, np.where(facing, columns.RAISES, columns.BETS_MADE)] += moves > Move.QUIERO
    tallies[rows, actor, columns.REFUSALS] += moves == Move.NO_QUIERO
    tallies[rows, actor, columns.ORDAGOS] += ordago


def _bet(batch: Batch, rows: Ints, moves: Ints, amounts: Ints) -> None:
    after, before = (batch.actor[rows] + 1) % 4, (batch.actor[rows] + 3) % 4
    batch.deje[rows] = deje_of_next_bet(batch, rows)
    batch.stake[rows] += amounts
    batch.ordago[rows] = moves == Move.ORDAGO
    batch.actor[rows] = np.where(batch.speakers[rows, after], after, before)
    batch.last_word[rows] = batch.speakers[rows, after] != batch.speakers[rows, before]


# Each of these three returns the rows whose lance has closed with the hand still going on.


def _pass(batch: Batch, rows: Ints) -> Ints:
    waiting = batch.speakers[rows] & (batch.actor[rows, None] < _POSITIONS)
    batch.actor[rows] = waiting.argmax(1)
    closed: Ints = rows[~waiting.any(1)]
    return closed


def _refuse(batch: Batch, rows: Ints) -> Ints:
    first, last = rows[~batch.last_word[rows]], rows[batch.last_word[rows]]
    batch.actor[first], batch.last_word[first] = (batch.actor[first] + 2) % 4, True
    bettors = 1 - batch.actor[last] % 2
    batch.conceded[last, batch.stage[last]], batch.ordago[last] = bettors, False
    batch.need[last, bettors] -= batch.deje[last]
    out = batch.need[last, bettors] <= 0
    batch.stage[last[out]] = OVER
    closed: Ints = last[~out]
    return closed


def _accept(batch: Batch, rows: Ints) -> Ints:
    ended, closed = rows[batch.ordago[rows]], rows[~batch.ordago[rows]]
    batch.need[ended, all_hands().order[batch.hands[ended], batch.stage[ended, None]].argmax(1) % 2] = 0
    batch.stage[ended] = OVER
    batch.accepted[closed, batch.stage[closed]] = batch.stake[closed]
    return closed


def _open_next(batch: Batch, rows: Ints) -> None:
    batch.stage[rows] += 1
    batch.stake[rows] = batch.deje[rows] = batch.last_word[rows] = 0
    for lance in (PARES, JUEGO):
        due = rows[batch.stage[rows] == lance]
        holds = all_hands().holds[batch.hands[due], lance]
        batch.declared[due, :, lance - PARES] = NO + holds
        if lance == JUEGO:
            holds |= ~holds.any(1, keepdims=True)
        batch.speakers[due] = holds
        batch.stage[due] += ~((holds[:, 0] | holds[:, 2]) & (holds[:, 1] | holds[:, 3]))
    batch.actor[rows] = batch.speakers[rows].argmax(1)
    done = rows[batch.stage[rows] > JUEGO]
    cards = showdown(batch.hands[done])
    batch.need[done] = cards.need_after(batch.need[done], batch.accepted[done], batch.conceded[done])
    batch.stage[done] = OVER
