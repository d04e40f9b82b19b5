"""Players by rule of thumb: Easy, Normal, and the many sparring partners of Hard's training."""

from typing import NamedTuple

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE
from games.bots.moves import BET, PASSED, REFUSED, WEIGHT, Move, pick
from games.bots.situation import PARTNER, RIVALS, Situation

#: How many uniform draws a decision takes.
DICE = 4
#: By move: how likely it is to be the one made on a whim.
_WHIMS = np.array([1, 1, 1, 1, 1, 0.6, 0.2, 0.1, 0.1, 0.6])


class Style(NamedTuple):
    """Thresholds are chances of winning the lance."""

    #: The hand value, in piedras, from which it cuts.
    cut: float
    bet: float
    raise_: float
    ordago: float
    #: How far above the break-even chance it must be to accept.
    caution: float
    #: The same, against an órdago.
    ordago_caution: float
    #: How much the calls so far move its estimate.
    reading: float
    #: The chance of the game below which it looks for an órdago.
    despair: float
    #: How often it opens whatever it holds.
    bluff: float = 0
    #: How often it bets more than 2.
    heavy: float = 0
    #: How often it makes any allowed call.
    whim: float = 0
    #: How widely it misjudges its chance, in log-odds.
    blur: float = 0

    def decide(self, seen: Situation, allowed: Flags, dice: Floats) -> Ints:
        return styled_moves(seen, np.array([self]), allowed, dice)


def styled_moves(seen: Situation, styles: Floats, allowed: Flags, dice: Floats) -> Ints:
    """A move for each row. `styles` has a `Style` for each row, or one for all."""
    style = Style(*styles.T)
    chance = _estimate(seen, style.reading, style.blur * (2 * dice[:, 0] - 1))
    game, facing = seen.prospects[:, 0], seen.deje > 0
    desperate = (game < style.despair) & (chance > 0.55)
    bets = np.where(facing, chance > style.raise_, (chance > style.bet) | (dice[:, 1] < style.bluff))
    caution = np.where(seen.ordago, style.ordago_caution, style.caution)

    # Later moves are preferred, so each wish falls back on a milder one when it is not allowed.
    wishes = np.zeros(allowed.shape, bool)
    wishes[:, [Move.MUS, Move.PASO, Move.NO_QUIERO]] = True
    wishes[:, Move.NO_HAY_MUS] = seen.backed_value > style.cut
    wishes[:, Move.QUIERO] = bets | (chance > seen.break_even + caution)
    wishes[seen.ordago, Move.QUIERO] = (chance > seen.break_even + caution)[seen.ordago]
    for steps, move in enumerate(range(Move.ENVIDO_2, Move.ORDAGO)):
        wishes[:, move] = bets & (dice[:, 2] <= style.heavy ** (steps * steps))
    wishes[:, Move.ORDAGO] = desperate | (chance > style.ordago) & (facing | (style.ordago < style.bet))
    rank = np.where(wishes, 1 + np.arange(len(Move)), 1 / (2 + np.arange(len(Move)))) * allowed
    moves: Ints = np.where(dice[:, 3] < style.whim, pick(allowed * _WHIMS, dice[:, 2]), rank.argmax(1))
    return moves


def _estimate(seen: Situation, reading: float, error: Floats) -> Floats:
    """The pair's chance in the lance, moved by who cut and by what has been said in it."""
    marks, now = seen.marks_now, seen.now
    doubt = 0.4 * marks[:, PARTNER, PASSED] + 0.7 * marks[:, PARTNER, REFUSED]
    chance = (now.pair - np.minimum(doubt, 0.9) * (now.pair - now.own)).clip(1e-3, 1 - 1e-3)
    shown = marks[:, :, BET] + 0.8 * marks[:, :, WEIGHT] - 0.3 * marks[:, :, PASSED]
    shown += 0.25 * seen.marks[:, :, MUS_STAGE, BET] * (seen.stage != 1)[:, None]
    news = 0.6 * shown[:, PARTNER] - shown[:, RIVALS].sum(1)
    estimate: Floats = 1 / (1 + (1 - chance) / chance * np.exp(-(reading * news + error).clip(-20, 20)))
    return estimate
