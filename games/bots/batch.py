"""Many hands in progress, as arrays with a row each. Seats are *positions*: the mano is 0."""

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from games.bots.arrays import Flags, Floats, Ints

#: Stages 0 to 3 are the lances.
MUS_STAGE, OVER = 4, 5
NOBODY = -1
#: The columns of `tallies`, named as in `games.engine.tally.Tally`.
OPENINGS, BETS_MADE, ANSWERS, REFUSALS, RAISES, ORDAGOS = range(6)


class Batch(Struct):
    #: A number from `variants`.
    variant: Ints
    senas_on: Flags
    #: By position. In a batch read from a view, only the viewer's is true.
    hands: Ints
    #: By pair, the mano's first: piedras still needed. Zero or less has won.
    need: Ints
    stage: Ints
    actor: Ints
    mus_rounds: Ints
    #: By position: how many cards it took in the last draw.
    drew: Ints
    #: By viewer and sender: a seña code.
    senas: Ints
    #: By position, for pares and juego: UNKNOWN, NO or YES.
    declared: Ints
    #: By position: whether it may speak in this lance.
    speakers: Flags
    stake: Ints
    #: Zero until somebody bets.
    deje: Ints
    ordago: Flags
    #: Whether a no quiero now closes the lance.
    last_word: Flags
    #: By position, stage and mark.
    marks: Floats
    #: By lance: the accepted stake.
    accepted: Ints
    #: By lance: the pair whose bet was refused, or NOBODY.
    conceded: Ints
    #: By position, this hand's calls included.
    tallies: Floats

    def __len__(self) -> int:
        return len(self.stage)

    def take(self, rows: Ints | Flags) -> "Batch":
        """A copy of those rows."""
        # NumPy's `take` is several times quicker than indexing.
        numbers = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Batch(*[column.take(numbers, 0) for column in astuple(self)])

    def put(self, rows: Ints, other: "Batch") -> None:
        for column, values in zip(astuple(self), astuple(other), strict=True):
            column[rows] = values

    def repeat(self, times: int) -> "Batch":
        return self.take(np.tile(np.arange(len(self)), times))
