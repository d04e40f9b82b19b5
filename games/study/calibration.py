"""Checks the chances that reviews and hints show against what happens, at tables of four Hard players."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from random import Random

import numpy as np
from msgspec.structs import replace

from games.bots import Level, choose
from games.bots.training.calibration import Tenth, tenths
from games.engine.lances import best_seat
from games.engine.match import Length, Rules
from games.engine.seats import SEATS, pair_of, speaking_order
from games.engine.variant import Variant
from games.state import moves, signalling
from games.state.table import Author, Setup, Source, Table
from games.study.chances import chances_at


def calibrate(decisions: int, reyes: Variant | int, seed: int) -> list[Tenth]:
    chances, won = zip(*islice(_forecasts(Variant.of(reyes), Random(seed)), decisions), strict=True)
    return tenths(np.array(chances), np.array(won))


def _forecasts(variant: Variant, rng: Random) -> Iterator[tuple[float, bool]]:
    """At each decision in a lance: the pair's estimated chance, and whether its cards are the best."""
    moment = moves.Moment(datetime(2030, 1, 1, tzinfo=UTC), rng, pace=1)
    rules = Rules(variant.reyes, length=Length.GAME, house_rules=variant.house_rules)
    while True:
        table = moves.begin(Setup(rules, Level.HARD), [None] * 4, moment)
        while not table.closed:
            hand = table.hand
            if hand.over:
                table = moves.go_on(table, moment)
                continue
            table, seat = _signal(table, rng), hand.to_act[0]
            view = table.view(seat)
            if hand.envite:
                best = best_seat(hand.phase, hand.strengths(), speaking_order(hand.mano))
                yield chances_at(view)[hand.phase], pair_of(best) == pair_of(seat)
            table = moves.make_call(table, choose(view, Level.HARD, rng), Author(Source.BOT), moment)


def _signal(table: Table, rng: Random) -> Table:
    for seat in SEATS:
        while due := signalling.next_computer_sena(table, seat, pace=1):
            table = replace(table, senas=(*table.senas, signalling.send(table, seat, due[1], due[0], rng)))
    return table
