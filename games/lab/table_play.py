"""The decisions of endless games between computers at the real table, for the benchmarks."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import cycle
from random import Random

from msgspec.structs import replace

from games.bots import Level, choose
from games.engine.match import Length, Rules
from games.engine.seats import SEATS
from games.engine.variant import Variant
from games.state import moves, signalling
from games.state.table import Author, Setup, Source, Table


def turns(variant: Variant, levels: Sequence[Level], rng: Random) -> Iterator[tuple[Table, int]]:
    """The table and the seat that is about to speak, with señas. The games take the levels in turn."""
    moment = moves.Moment(datetime(2030, 1, 1, tzinfo=UTC), rng, pace=1)
    rules = Rules(variant.reyes, length=Length.GAME, house_rules=variant.house_rules)
    for level in cycle(levels):
        table = moves.begin(Setup(rules, level), [None] * 4, moment)
        while not table.closed:
            if table.hand.over:
                table = moves.go_on(table, moment)
                continue
            table, seat = _signal(table, rng), table.hand.to_act[0]
            yield table, seat
            table = moves.make_call(table, choose(table.view(seat), level, rng), Author(Source.BOT), moment)


def _signal(table: Table, rng: Random) -> Table:
    for seat in SEATS:
        while due := signalling.next_computer_sena(table, seat, pace=1):
            table = replace(table, senas=(*table.senas, signalling.send(table, seat, due[1], due[0], rng)))
    return table
