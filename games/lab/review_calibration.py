"""Checks the chances that reviews and hints show against what happens, at tables of four Hard players."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from games.bots import Level
from games.engine.lances import best_seat
from games.engine.seats import pair_of, speaking_order
from games.engine.variant import Variant
from games.lab.table_play import turns
from games.lab.training.calibration import Tenth, tenths
from games.study.chances import chances_at


def calibrate(decisions: int, reyes: Variant | int, seed: int) -> list[Tenth]:
    chances, won = zip(*islice(_forecasts(Variant.of(reyes), Random(seed)), decisions), strict=True)
    return tenths(np.array(chances), np.array(won))


def _forecasts(variant: Variant, rng: Random) -> Iterator[tuple[float, bool]]:
    """At each decision in a lance: the pair's estimated chance, and whether its cards are the best."""
    for table, seat in turns(variant, [Level.HARD], rng):
        if (hand := table.hand).envite:
            best = best_seat(hand.phase, hand.strengths(), speaking_order(hand.mano))
            yield chances_at(table.view(seat))[hand.phase], pair_of(best) == pair_of(seat)
