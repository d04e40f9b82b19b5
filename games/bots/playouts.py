"""Plays a decision's choices out on guessed deals, with Hard in all four seats."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.discards import discard_table
from games.bots.guesses import Guesses
from games.bots.hard import trained
from games.bots.manners import Partner, polite_moves
from games.bots.moves import BET, nearest_move
from games.bots.prudence import prudent_moves
from games.bots.simulator import Dealer, draw, play, play_out
from games.bots.situation import situation_of
from games.bots.styles import DICE
from games.bots.variants import DECK_OF
from games.engine.calls import Call, Kind
from games.engine.cards import HAND_SIZE
from games.engine.seats import partner_of
from games.engine.view import SeatView

#: How many times a seat can speak in one stage before its dice repeat.
_TURNS = 4


class Choice(Struct, frozen=True):
    call: Call
    #: "Tú dirás": the partner answers first. `call` is then a no quiero, and is not made.
    defers: bool = False


def play_choices(
    view: SeatView,
    choices: Sequence[Choice],
    guesses: Guesses,
    humans: frozenset[int],
    rng: np.random.Generator,
) -> Floats:
    """By choice and deal: the viewer's chance of the game once the hand has been played out."""
    start, deals = guesses.batch, len(guesses.batch)
    viewer, seat = start.actor[0], choices[0].call.seat
    which, deal = np.divmod(np.arange(len(choices) * deals), deals)
    batch, dealer = start.take(deal), guesses.dealer.take(deal)
    # All choices meet the same luck, so that the gaps between them are far surer than their chances.
    dice, luck = rng.random((deals, MUS_STAGE + 1, 4, _TURNS, DICE)), rng.integers(2**32)
    for number, choice in enumerate(choices):
        rows = np.flatnonzero(which == number)
        part, own_dealer = batch.take(rows), dealer.take(rows)
        own_dealer.rng = np.random.default_rng(luck)
        _make(choice, view, part, own_dealer)
        batch.put(rows, part)
        dealer.stock[rows] = own_dealer.stock

    defers = np.array([choice.defers for choice in choices])[which]
    beside_a_computer = seat in humans and partner_of(seat) not in humans

    def as_hard(playing: Batch, rows: Ints) -> Ints:
        seen = situation_of(playing)
        allowed = prudent_moves(seen)
        if beside_a_computer and (next_word := _partner_has_the_same_question(playing, start)).any():
            for manners, said in ((Partner.HUMAN, ~defers[rows]), (Partner.HUMAN_DEFERRING, defers[rows])):
                allowed[next_word & said] = polite_moves(allowed, seen, manners)[next_word & said]
        thrown = dice[deal[rows], playing.stage, playing.actor, _turn(playing) % _TURNS]
        return trained().policy.decide(seen, allowed, thrown)

    need = play_out(batch, dealer, as_hard).need
    # The other pair is mano in the next hand.
    second = manos_chance(batch.variant, need[:, ::-1]).reshape(len(choices), deals)
    return second if viewer % 2 else 1 - second


def manos_chance(variant: Ints, need: Ints) -> Floats:
    """The chance of the game for the mano's pair, before a deal."""
    table = trained().game_chances
    chances: Floats = table[DECK_OF[variant], *need.clip(0, table.shape[1] - 1).T]
    return chances


def _make(choice: Choice, view: SeatView, batch: Batch, dealer: Dealer) -> None:
    call, deals = choice.call, len(batch)
    if choice.defers:
        batch.actor[:] = (batch.actor + 2) % 4
    elif call.kind is Kind.DESCARTE:
        _discard([card in call.cards for card in view.cards], batch, dealer)
    else:
        play(batch, dealer, np.full(deals, nearest_move(call.kind, call.amount)), np.full(deals, call.amount))


def _discard(thrown: list[bool], batch: Batch, dealer: Dealer) -> None:
    viewer, throws = batch.actor[0], discard_table().throw[batch.hands]
    throws[:, viewer] = thrown
    # Four cards are set aside for the viewer, so that the others draw the same whatever it throws.
    places, first = np.arange(dealer.stock.shape[1]), throws[:, :viewer].sum((1, 2))[:, None]
    unused = (places >= first + sum(thrown)) & (places < first + HAND_SIZE)
    served = throws.sum((1, 2))[:, None] + HAND_SIZE - sum(thrown)
    order = np.where(unused, served - 0.5, places).argsort(1, kind="stable")
    dealer.stock = np.take_along_axis(dealer.stock, order, axis=1)
    draw(batch, dealer, np.arange(len(batch)), throws)


def _partner_has_the_same_question(playing: Batch, start: Batch) -> Flags:
    """Only there do a computer's manners apply: later, Hard in the viewer's seat would not expect them."""
    same: Flags = playing.actor == (start.actor[0] + 2) % 4
    for column in ("stage", "mus_rounds", "stake", "ordago"):
        same &= getattr(playing, column) == getattr(start, column)[0]
    return same


def _turn(playing: Batch) -> Ints:
    """Tells a seat's turns in one stage apart, in a way that does not depend on the choice being tried."""
    own_bets = playing.marks[np.arange(len(playing)), playing.actor, playing.stage, BET].astype(int)
    return np.where(playing.stage == MUS_STAGE, playing.mus_rounds, (playing.deje > 0) + own_bets)
