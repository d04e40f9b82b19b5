"""A `Situation` as the numbers that Hard's network reads. Any change here needs `mus train` again."""

from functools import cache

import numpy as np

from games.bots import batch, moves
from games.bots.arrays import Floats, Ints
from games.bots.clues import SENA_CODES, YES, true_codes
from games.bots.discards import hand_values
from games.bots.hands import JUEGO, all_hands
from games.bots.network import logit
from games.bots.situation import PARTNER, RIVALS, SELF, Situation
from games.bots.variants import DECK_OF

_STAGES, _POSITIONS = np.eye(5, dtype=np.float32), np.eye(4, dtype=np.float32)
_DECLARED = np.array([0, -1, 1], np.float32)
_SENAS = np.array(
    [
        [code // 3 == pares for pares in range(YES, SENA_CODES // 3)] + [code % 3 == YES]
        for code in range(SENA_CODES)
    ],
    np.float32,
)

#: Marks summed into two numbers: strength shown, and weakness shown.
_SHOWN = np.zeros((5, 2), np.float32)
_SHOWN[[moves.BET, moves.WEIGHT, moves.ACCEPTED], 0] = 0.7, 0.5, 0.4
_SHOWN[[moves.PASSED, moves.REFUSED], 1] = 0.4, 0.6

_HABITS = [batch.BETS_MADE, batch.REFUSALS, batch.RAISES, batch.ORDAGOS]
_USUAL_RATES = np.array([0.35, 0.55, 0.1, 0.02], np.float32)
#: From tallies to the number of chances that a seat has had to show each habit.
_OCCASIONS = np.zeros((6, 4), np.float32)
_OCCASIONS[batch.OPENINGS], _OCCASIONS[batch.ANSWERS] = (1, 0, 0, 1), (0, 1, 1, 1)


def features(seen: Situation) -> Floats:
    size = len(seen.hand)
    odds, now = seen.odds, seen.now
    chances = np.concatenate(
        [
            odds.pair,
            odds.own,
            odds.partner,
            seen.prospects,
            np.array([now.pair, now.own, now.partner, seen.break_even]).T,
        ],
        axis=1,
        dtype=np.float32,
    ).clip(0, 1)
    flags = [
        DECK_OF[seen.variant],
        seen.senas_on,
        seen.senas[:, PARTNER] % 3 == 0,
        seen.mus_rounds > 0,
        (seen.stage == JUEGO) & (seen.declared[:, SELF, 1] != YES),
        seen.deje > 0,
        seen.ordago,
        seen.last_word,
    ]
    stakes = np.concatenate([seen.stake[:, None], seen.deje[:, None], seen.accepted[:, :JUEGO]], axis=1)
    parts = [
        np.array(flags, np.float32).T,
        _STAGES[seen.stage],
        _POSITIONS[seen.position],
        _hand_features()[seen.hand],
        2 * chances - 1,
        logit(chances) / 3,
        _SENAS[seen.senas[:, 1:]],
        _DECLARED[seen.declared[:, 1:]],
        seen.drew / 3,
        seen.speakers[:, 1:],
        np.minimum(seen.marks_now, 3),
        np.minimum(seen.marks.reshape(-1, 5) @ _SHOWN, 3),
        np.log1p(np.minimum(stakes, 40)) / 2,
        np.minimum(stakes[:, :, None] / seen.need[:, None], 1),
        seen.conceded[:, :JUEGO],
        distance_features(np.concatenate([seen.need, seen.outlook], axis=1, dtype=np.float32)),
        _habits(seen.tallies[:, RIVALS]),
    ]
    return np.concatenate([part.reshape(size, -1) for part in parts], axis=1, dtype=np.float32)


def distance_features(need: Floats | Ints) -> Floats:
    """The last few piedras matter far more than the first, so a distance is told at three scales."""
    left = np.maximum(need, 0).astype(np.float32)
    return np.concatenate([left / 20 - 1, 2 * np.exp(-left / 10), 2 * np.exp(-left / 3)], axis=1)


def _habits(tallies: Floats) -> Floats:
    """For each rival and for both: how far each habit is from the usual, and how much has been seen."""
    tallies = np.concatenate([tallies, tallies[:, :1] + tallies[:, 1:]], axis=1).reshape(-1, 6)
    occasions = tallies @ _OCCASIONS
    excess = (tallies[:, _HABITS] - _USUAL_RATES * occasions) / (occasions + 4)
    return np.concatenate([3 * excess, occasions[:, :2] / (occasions[:, :2] + 10)], axis=1)


@cache
def _hand_features() -> Floats:
    hands = all_hands()
    parts = [
        2 * hands.percentile - 1,
        hands.worth[:, 2:] / 2,
        hands.counts[:, [0, -1]] / 2,
        (hand_values()[:, None] - 9) / 3,
        _SENAS[true_codes()],
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)
