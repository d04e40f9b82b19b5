"""What a club player does in plain positions. Fine-tuning pulls Hard towards it.

Self-play alone settles on conventions that only a copy of itself knows. Each custom is a floor under how
often some moves are made rather than some others. It is no rule: Hard goes below it where that pays.
"""

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from games.bots.arrays import Flags, Floats, Ints
from games.bots.hands import JUEGO, all_hands
from games.bots.moves import AMOUNTS, Move
from games.bots.network import softmax
from games.bots.situation import Situation

_BETS = tuple(Move)[Move.ENVIDO_2 :]
#: For each custom, in the order of `_floors`: the moves that keep it, and those that break it.
_SIDES = (
    (_BETS, (Move.PASO,)),
    ((Move.MUS,), (Move.NO_HAY_MUS,)),
    ((Move.NO_HAY_MUS,), (Move.MUS,)),
    ((Move.ORDAGO,), (Move.ENVIDO_5, Move.ENVIDO_10)),
    ((Move.QUIERO, *_BETS), (Move.NO_QUIERO,)),
    ((Move.NO_QUIERO,), (Move.QUIERO,)),
    ((Move.ENVIDO_5,), (Move.ENVIDO_2,)),
    ((Move.ENVIDO_10,), (Move.ENVIDO_2,)),
)
_KEEPS, _BREAKS = np.array([[np.isin(list(Move), side) for side in sides] for sides in _SIDES]).swapaxes(0, 1)
#: Cutting on any fair hand pays well, so the custom against it must pull harder.
_WEIGHTS = (1, 2, 1, 2, 1, 1, 1, 1)

#: Below this chance of the game the toll shrinks in proportion, down to its least share.
_HOPEFUL, _LEAST_TOLL = 0.15, 0.4
_ADENTRO = 5
_SMALL_STAKE = 5
#: What a 31 adds to the count.
_WORTH_OF_31 = 3
#: In piedras. Between these lie 31 and the lowest medias and duples; below, two reyes or a bare juego.
_ORDINARY_HAND, _CLASSIC_CUT = 11, 11.8


class Customs(Struct, frozen=True):
    """A row for each decision."""

    #: By custom: the least share of the time that it should be kept, or 0 where it does not apply.
    floors: Floats
    #: By move: whether it is an envido that amounts to an órdago.
    veiled_ordagos: Flags
    #: The share of the órdago's toll that is due.
    toll_due: Floats

    @classmethod
    def of(cls, seen: Situation) -> "Customs":
        veiled = veiled_ordagos(seen)
        # An órdago is what everyone says when the game is nearly lost.
        toll_due = (seen.prospects[:, :1] / _HOPEFUL).clip(_LEAST_TOLL, 1)
        return cls(_floors(seen, veiled), veiled, toll_due)

    @classmethod
    def joined(cls, parts: list["Customs"]) -> "Customs":
        return cls(*map(np.concatenate, zip(*map(astuple, parts), strict=True)))

    def take(self, rows: Ints) -> "Customs":
        return Customs(*[column.take(rows, 0) for column in astuple(self)])

    def prices(self, tolls: Floats) -> Floats:
        """By row and move, given the full toll by move. A veiled órdago pays an órdago's too."""
        ordago = tolls[Move.ORDAGO] * self.toll_due
        prices: Floats = tolls + ordago * self.veiled_ordagos
        prices[:, Move.ORDAGO :] = ordago
        return prices

    def slope(self, scores: Floats, allowed: Flags) -> Floats:
        """Of the cross-entropy to each floor not reached. Unlike a toll, it revives a move never made."""
        slope, chances = np.zeros_like(scores), softmax(scores, allowed) + 1e-20
        for floors, keeps, breaks, weight in zip(self.floors.T, _KEEPS, _BREAKS, _WEIGHTS, strict=True):
            rows = np.flatnonzero((floors > 0) & (allowed @ keeps) & (allowed @ breaks))
            kept, broken = (chances[rows] * (allowed[rows] & side) for side in (keeps, breaks))
            keeping, breaking = kept.sum(1, keepdims=True), broken.sum(1, keepdims=True)
            short = np.maximum(floors[rows, None] - keeping / (keeping + breaking), 0)
            slope[rows] += weight * short * (keeping + breaking) * (broken / breaking - kept / keeping)
        return slope


def veiled_ordagos(seen: Situation) -> Flags:
    """By move: a large envido that would give the rivals the game if they won it."""
    veiled: Flags = (AMOUNTS[Move.ENVIDO_2] < AMOUNTS) & (seen.stake[:, None] + AMOUNTS >= seen.need[:, 1:])
    return veiled


def _floors(seen: Situation, veiled: Flags) -> Floats:
    own = seen.now.own
    # Near the end the score decides what is plain.
    midgame = seen.need.min(1) > _ADENTRO
    has_31 = (seen.stage == JUEGO) & (all_hands().worth[seen.hand, JUEGO] == _WORTH_OF_31)
    opens_good_cards = 0.7 * np.maximum(((own - 0.55) / 0.25).clip(0, 1), has_31) * midgame
    draws_to_an_ordinary_hand = 0.97 * (np.maximum(seen.value, seen.backed_value) < _ORDINARY_HAND) * midgame
    cuts_a_classic_hand = 0.75 * (seen.value > _CLASSIC_CUT)
    says_ordago_for_one = 0.97 * veiled[:, Move.ENVIDO_5]
    small_bet = (seen.deje == 1) & (seen.stake <= _SMALL_STAKE) & ~seen.ordago
    answers_for_good_cards = 0.95 * (small_bet & (own > 0.8) & midgame)
    refuses_with_no_chance = 0.97 * (seen.now.pair < 0.1)
    # Without these the toll on veiled órdagos would kill every large envido.
    sometimes_bets_5, sometimes_bets_10 = 0.06 * ~veiled[:, Move.ENVIDO_5], 0.04 * ~veiled[:, Move.ENVIDO_10]
    floors = [
        opens_good_cards,
        draws_to_an_ordinary_hand,
        cuts_a_classic_hand,
        says_ordago_for_one,
        answers_for_good_cards,
        refuses_with_no_chance,
        sometimes_bets_5,
        sometimes_bets_10,
    ]
    return np.array(floors, np.float32).T
