"""What is known of a hidden hand from its señas, its declarations and its draw, as small numbers."""

from functools import cache

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.discards import discard_table
from games.bots.hands import JUEGO, PARES, all_hands
from games.engine.senas import Sena, true_senas

UNKNOWN, NO, YES = range(3)

#: A seña code is 3 times the place of the pares seña (after UNKNOWN and NO) plus what is known of 31.
_PARES_SENAS = tuple(sena for sena in Sena if sena is not Sena.TREINTA_Y_UNA)
SENA_CODES = 3 * (YES + len(_PARES_SENAS))
#: Clue numbers come in a run of this many for each set of hands.
CLUES_A_SET = 5 * SENA_CODES * 3 * 3


@cache
def sena_code(seen: tuple[Sena, ...], complete: bool) -> int:
    """`complete` says that the sender gives every true seña, so a missing one is news too."""
    silence = NO if complete else UNKNOWN
    pares = next((YES + _PARES_SENAS.index(sena) for sena in seen if sena in _PARES_SENAS), silence)
    return 3 * pares + (YES if Sena.TREINTA_Y_UNA in seen else silence)


@cache
def true_codes() -> Ints:
    """By hand: the code that a partner reads who is sent every seña."""
    return np.array([sena_code(true_senas(held), True) for held in all_hands().strengths])


def caught(codes: Ints, noticed: Flags) -> Ints:
    """What a seat learns that sees only some señas. `noticed` ends in two flags: pares seña, and 31."""
    pares, una = np.divmod(codes, 3)
    seen: Ints = 3 * pares * noticed[..., 0] * (pares >= YES) + una * noticed[..., 1] * (una == YES)
    return seen


def clue_number(variant: Ints, drew: Ints, codes: Ints, declared: Ints) -> Ints:
    """All that is known of a seat, as a row of `beliefs`. `declared` ends in pares and juego."""
    known = (drew * SENA_CODES + codes) * 9 + declared[..., 0] * 3 + declared[..., 1]
    return _sets_of_hands()[0][variant] * CLUES_A_SET + known


def set_of_hands(variant: int) -> int:
    return int(_sets_of_hands()[0][variant])


def beliefs(clues: Ints) -> Floats:
    """By clue number and hand: the chance that the seat holds that hand."""
    factors = _factors()
    first, *others = np.unravel_index(clues, [len(factor) for factor in factors])
    chances: Floats = factors[0][first]
    for factor, rows in zip(factors[1:], others, strict=True):
        chances *= factor[rows]
    chances /= chances.sum(-1, keepdims=True)
    return chances


@cache
def _factors() -> list[Floats]:
    """For each part of a clue number, by its value and by hand: how well the hand fits."""
    pares, una = np.divmod(np.arange(SENA_CODES)[:, None], 3)
    true_pares, true_una = np.divmod(true_codes(), 3)
    fits = ((pares == UNKNOWN) | (pares == true_pares)) & ((una == UNKNOWN) | (una == true_una))
    # A seña that was expected and never came must not leave a seat with no possible hand.
    signed = fits + 1e-7
    said = [
        np.array([np.ones_like(holds), ~holds, holds]) for holds in all_hands().holds[:, [PARES, JUEGO]].T
    ]
    factors = (_sets_of_hands()[1], discard_table().after_drawing, signed, *said)
    return [factor.astype(np.float32) for factor in factors]


@cache
def _sets_of_hands() -> tuple[Ints, Flags]:
    """By variant, the number of its set; and each set. Variants that rank the cards alike share one."""
    sets = [tuple(row) for row in all_hands().in_variant.tolist()]
    distinct = list(dict.fromkeys(sets))
    return np.array([distinct.index(one) for one in sets]), np.array(distinct)
