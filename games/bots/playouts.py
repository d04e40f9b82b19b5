"""Plays a decision's choices out on guessed deals, with each seat playing as what it is."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.discards import discard_table
from games.bots.guesses import Guesses
from games.bots.hard import trained
from games.bots.moves import BET, nearest_move
from games.bots.simulator import Dealer, draw, play, play_out
from games.bots.situation import situation_of
from games.bots.styles import DICE
from games.bots.variants import DECK_OF
from games.engine.calls import Call, Kind
from games.engine.cards import HAND_SIZE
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
    rng: np.random.Generator,
) -> Floats:
    """By choice and deal: the viewer's chance of the game once the hand has been played out."""
    start, deals = guesses.batch, len(guesses.batch)
    viewer = start.actor[0]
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
    styles = guesses.styles[deal]

    def choose(playing: Batch, rows: Ints) -> Ints:
        # The model of the viewer's later calls refuses first where a person would say "Tú dirás".
        later = playing.last_word & (playing.actor == (viewer + 2) % 4)
        deferred_to = np.where(_partner_has_the_same_question(playing, start), defers[rows], later)
        thrown = dice[deal[rows], playing.stage, playing.actor, _turn(playing) % _TURNS]
        return guesses.models.moves(situation_of(playing), styles[rows], thrown, deferred_to)

    need = play_out(batch, dealer, choose).need
    # The other pair is mano in the next hand.
    second = manos_chance(batch.variant, need[:, ::-1])
    chances = guesses.models.game_chances((second if viewer % 2 else 1 - second).clip(0, 1), need, styles)
    return chances.reshape(len(choices), deals)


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
    same: Flags = playing.actor == (start.actor[0] + 2) % 4
    for column in ("stage", "mus_rounds", "stake", "ordago"):
        same &= getattr(playing, column) == getattr(start, column)[0]
    return same


def _turn(playing: Batch) -> Ints:
    """Tells a seat's turns in one stage apart, in a way that does not depend on the choice being tried."""
    own_bets = playing.marks[np.arange(len(playing)), playing.actor, playing.stage, BET].astype(int)
    return np.where(playing.stage == MUS_STAGE, playing.mus_rounds, (playing.deje > 0) + own_bets)
