"""The decisions of endless games between computers at the real table, for the benchmarks."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import cycle
from random import Random

from games.bots import Level, choose
from games.engine.match import Length, Rules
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
            table, seat = signalling.with_all_senas(table, moment.pace, rng), table.hand.to_act[0]
            yield table, seat
            table = moves.make_call(table, choose(table.view(seat), level, rng), Author(Source.BOT), moment)
