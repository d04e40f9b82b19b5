"""What a club player does in plain positions. Training pulls Hard towards it.

Self-play alone settles on conventions that only a copy of itself knows. Each custom is a floor under how
often some moves are made rather than some others. It is no rule: Hard goes below it where that pays.
There are customs only for what a partner reads, its cuts and its bets. How often it accepts is free.
"""

import numpy as np

from games.bots.arrays import Flags, Floats
from games.bots.hands import JUEGO, all_hands
from games.bots.moves import AMOUNTS, Move
from games.bots.network import softmax
from games.bots.situation import PARTNER, Situation

_BETS = tuple(Move)[Move.ENVIDO_2 :]
#: For each custom, in the order of `floors_of`: the moves that keep it, and those that break it.
_SIDES = (
    (_BETS, (Move.PASO,)),
    ((Move.MUS,), (Move.NO_HAY_MUS,)),
    ((Move.NO_HAY_MUS,), (Move.MUS,)),
    ((Move.ORDAGO,), (Move.ENVIDO_5, Move.ENVIDO_10)),
    ((Move.ENVIDO_5,), (Move.ENVIDO_2,)),
    ((Move.ENVIDO_10,), (Move.ENVIDO_2,)),
)
_KEEPS, _BREAKS = np.array([[np.isin(list(Move), side) for side in sides] for sides in _SIDES]).swapaxes(0, 1)
#: Cutting on any fair hand pays well, so the custom against it must pull harder.
_WEIGHTS = (1, 2, 1, 2, 1, 1)

_ADENTRO = 5
#: What a 31 adds to the count.
_WORTH_OF_31 = 3
#: In piedras. Between these lie 31 and the lowest medias and duples; below, two reyes or a bare juego.
_ORDINARY_HAND, _CLASSIC_CUT = 11, 11.8


def slope_to_floors(floors: Floats, scores: Floats, allowed: Flags) -> Floats:
    """Of the cross-entropy to each floor not reached. Unlike a toll, it revives a move never made."""
    slope, chances = np.zeros_like(scores), softmax(scores, allowed) + 1e-20
    for floor, keeps, breaks, weight in zip(floors.T, _KEEPS, _BREAKS, _WEIGHTS, strict=True):
        rows = np.flatnonzero((floor > 0) & (allowed @ keeps) & (allowed @ breaks))
        kept, broken = (chances[rows] * (allowed[rows] & side) for side in (keeps, breaks))
        keeping, breaking = kept.sum(1, keepdims=True), broken.sum(1, keepdims=True)
        short = np.maximum(floor[rows, None] - keeping / (keeping + breaking), 0)
        slope[rows] += weight * short * (keeping + breaking) * (broken / breaking - kept / keeping)
    return slope


def veiled_ordagos(seen: Situation) -> Flags:
    """By move: a large envido that would give the rivals the game if they won it."""
    veiled: Flags = (AMOUNTS[Move.ENVIDO_2] < AMOUNTS) & (seen.stake[:, None] + AMOUNTS >= seen.need[:, 1:])
    return veiled


def floors_of(seen: Situation) -> Floats:
    """By row and custom: the least share of the time that it should be kept, or 0 where it does not apply."""
    veiled = veiled_ordagos(seen)
    # A partner who signals and then passes expects the last of the pair to bet those cards.
    cards = np.where(
        seen.position >= PARTNER, np.maximum(seen.now.own, seen.now.partner - 0.15), seen.now.own
    )
    # Near the end the score decides what is plain.
    midgame = seen.need.min(1) > _ADENTRO
    has_31 = (seen.stage == JUEGO) & (all_hands().worth[seen.hand, JUEGO] == _WORTH_OF_31)
    opens_good_cards = 0.7 * np.maximum(((cards - 0.55) / 0.25).clip(0, 1), has_31) * midgame
    draws_to_an_ordinary_hand = 0.97 * (np.maximum(seen.value, seen.backed_value) < _ORDINARY_HAND) * midgame
    cuts_a_classic_hand = 0.75 * (seen.value > _CLASSIC_CUT)
    says_ordago_for_one = 0.97 * veiled[:, Move.ENVIDO_5]
    # Without these the toll on veiled órdagos would kill every large envido.
    sometimes_bets_5, sometimes_bets_10 = 0.06 * ~veiled[:, Move.ENVIDO_5], 0.04 * ~veiled[:, Move.ENVIDO_10]
    floors = [
        opens_good_cards,
        draws_to_an_ordinary_hand,
        cuts_a_classic_hand,
        says_ordago_for_one,
        sometimes_bets_5,
        sometimes_bets_10,
    ]
    return np.array(floors, np.float32).T
