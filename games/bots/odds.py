"""The chance of winning each lance on the cards and the clues alone, before any bet is read."""

from functools import cache

import numpy as np
from msgspec import Struct

from games.bots.arrays import Floats, Ints
from games.bots.clues import CLUES_A_SET, beliefs, set_of_hands
from games.bots.hands import CHICA, GRANDE, all_hands
from games.bots.variants import variant_number
from games.engine.variant import Variant

#: Enough steps to tell all pares apart. Grande and Chica share steps, but less so near the top.
_STEPS = 76
_LANCES = np.arange(4)
#: By position from the mano and by rival: whether that position wins a tie.
_WINS_TIES = np.array([[position < (position + rival) % 4 for rival in (1, 3)] for position in range(4)], int)


class Odds(Struct, frozen=True):
    """By row and lance: the chance of beating both rivals."""

    pair: Floats
    own: Floats
    partner: Floats


def lance_odds(hand: Ints, position: Ints, clues: Ints) -> Odds:
    """`clues` has a clue number for the next rival, the partner and the other rival."""
    sets, clues = np.divmod(clues, CLUES_A_SET)
    used = np.flatnonzero(np.bincount(sets[:, 0]))
    if len(used) == 1:
        return _odds(hand, position, clues, *_tables_of(int(used[0])))
    mixed = Odds(*np.empty((3, len(hand), len(_LANCES)), np.float32))
    for one in used:
        rows = sets[:, 0] == one
        part = _odds(hand[rows], position[rows], clues[rows], *_tables_of(int(one)))
        mixed.pair[rows], mixed.own[rows], mixed.partner[rows] = part.pair, part.own, part.partner
    return mixed


def odds_given(hand: Ints, position: Ints, chances: Floats) -> Odds:
    """As `lance_odds`, for beliefs that no clue stands for. `chances` is by row, other seat and hand."""
    step, is_step = _steps()
    holds = (chances.reshape(-1, len(step)) @ is_step).reshape(-1, 4, _STEPS)
    return _odds(hand, position, np.arange(len(holds)).reshape(-1, 3), step, holds, _beats(holds))


def _odds(hand: Ints, position: Ints, clues: Ints, step: Ints, holds: Floats, beats: Floats) -> Odds:
    own_ties, partner_ties = _WINS_TIES[position], _WINS_TIES[(position + 2) % 4]
    own = beats[clues[:, ::2, None], own_ties[:, :, None], _LANCES, step[hand, None]].prod(1)
    wins = beats[clues[:, 0], partner_ties[:, 1]] * beats[clues[:, 2], partner_ties[:, 0]]
    partners = holds[clues[:, 1]]
    partner = np.einsum("nls,nls->nl", partners, wins)
    pair = np.einsum("nls,nls->nl", partners, np.maximum(wins, own[:, :, None], out=wins))
    return Odds(pair, own, partner)


def load_tables(variant: Variant | int = 8) -> None:
    """So that the first decision does not wait for them."""
    _tables_of(set_of_hands(variant_number(variant)))


@cache
def _tables_of(hands: int) -> tuple[Ints, Floats, Floats]:
    """Each hand's step by lance; by clue, the chance of each step; and that of being beaten by it.

    Each set of hands takes 4 MB, and most servers only ever see the first: 8 reyes with no rule about cards.
    """
    step, is_step = _steps()
    clues = hands * CLUES_A_SET + np.arange(CLUES_A_SET)
    holds = (beliefs(clues) @ is_step).reshape(-1, 4, _STEPS)
    return step, holds, _beats(holds)


@cache
def _steps() -> tuple[Ints, Floats]:
    hands = all_hands()
    step = hands.order.copy()
    step[:, [GRANDE, CHICA]] = _STEPS * (1 - np.sqrt(1 - hands.percentile[:, [GRANDE, CHICA]]))
    return step, (step[:, :, None] == np.arange(_STEPS)).reshape(len(step), -1).astype(np.float32)


def _beats(holds: Floats) -> Floats:
    at_most = holds.cumsum(2)
    return np.stack([at_most - holds, at_most], axis=1)
