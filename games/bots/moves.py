"""The calls that a computer player chooses among, and what each leaves on record."""

from enum import IntEnum

import numpy as np

from games.bots.arrays import Floats, Ints
from games.engine.calls import Call, Kind


class Move(IntEnum):
    MUS = 0
    NO_HAY_MUS = 1
    PASO = 2
    NO_QUIERO = 3
    QUIERO = 4
    ENVIDO_2 = 5
    ENVIDO_5 = 6
    ENVIDO_10 = 7
    ENVIDO_20 = 8
    ORDAGO = 9


AMOUNTS = np.array([0, 0, 0, 0, 0, 2, 5, 10, 20, 0])
ENVIDOS = slice(Move.ENVIDO_2, Move.ORDAGO)
BETS = slice(Move.ENVIDO_2, None)
KINDS = tuple(Kind.ENVIDO if AMOUNTS[move] else Kind[move.name] for move in Move)

#: What is remembered of each seat in each lance. A mus counts as a paso, and a cut as a bet.
PASSED, REFUSED, ACCEPTED, BET, WEIGHT = range(5)
MARKS = (PASSED, BET, PASSED, REFUSED, ACCEPTED, BET, BET, BET, BET, BET)
ORDAGO_WEIGHT = 1.5
#: By amount: how much heavier than a plain envido a bet is.
BET_WEIGHTS = np.log2(np.arange(41).clip(2) / 2) / 4


def to_call(move: int, seat: int, target: int) -> Call:
    return Call(seat, KINDS[move], min(int(AMOUNTS[move]), target))


def nearest_move(kind: Kind, amount: int) -> Move:
    if kind is Kind.ENVIDO:
        return Move(Move.ENVIDO_2 + (amount > 3) + (amount > 7) + (amount > 14))
    return Move[kind.name]


def pick(chances: Floats, die: Floats) -> Ints:
    """One move for each row, given a uniform draw for each."""
    running = chances.cumsum(1)
    moves: Ints = (running <= die[:, None] * running[:, -1:] * (1 - 1e-6)).sum(1)
    return moves
