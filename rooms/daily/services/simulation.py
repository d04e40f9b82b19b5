"""A day's game with a computer in the player's seat, away from any table: for par, and for the benchmark.

The other three treat it as they treat a person.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from games import pacer
from games.bots import Level, Partner
from games.bots.levels import strategy_for
from games.bots.strategy import Decision
from games.engine.calls import Call, Kind
from games.engine.seats import SEATS, pair_of
from games.state import duplicate, moves, signalling
from games.state.dealing import Seeded
from games.state.table import Author, Person, Source, Table
from games.study.played import PlayedHand
from rooms.daily.terms import SEAT, SETUP

#: Whoever stands in for the person.
Player = Callable[[Sequence[Decision]], list[Call]]

_PERSON = Person(1, "", 0)
#: Nothing at a duplicate table depends on the time, or on this generator.
_MOMENT = moves.Moment(datetime(2030, 1, 1, tzinfo=UTC), Random(0), pace=0)


def wins(dealer: Seeded, level: Level, games: int, rng: Random) -> int:
    """How many of so many games the level wins. The cards are the day's, and all other luck is new."""
    tables = [replace(_begin(dealer), gaze_seed=rng.randbytes(16).hex()) for _ in range(games)]
    player = strategy_for(level, edition=dealer.hard_edition)
    return sum(table.winner == pair_of(SEAT) for table in _counts(tables, player.calls, rng))


def hands(dealer: Seeded, player: Player, rng: Random) -> list[PlayedHand]:
    """Those of one game, as it would go for a person who played like that."""
    shared = ("rules", "hand", "dealt_to", "authors", "senas", "talk", "standing", "tallies", "candour")
    return [
        PlayedHand(
            number=table.hand_number, level=SETUP.level, **{name: getattr(table, name) for name in shared}
        )
        for table in _counts([_begin(dealer)], player, rng)
    ]


def _begin(dealer: Seeded) -> Table:
    return moves.begin(SETUP, [_PERSON if seat == SEAT else None for seat in SEATS], _MOMENT, dealer)


def _counts(tables: list[Table], player: Player, rng: Random) -> Iterator[Table]:
    """Each table at the end of each hand. They go in step, since computers answer many questions faster."""
    while tables:
        tables = [moves.go_on(table, _MOMENT) if table.hand.over else table for table in tables]
        tables = [signalling.with_all_senas(table, _MOMENT.pace, _MOMENT.rng) for table in tables]
        tables = list(_after_one_call(tables, player, rng))
        yield from (table for table in tables if table.hand.over)
        tables = [table for table in tables if not table.ended]


def _after_one_call(tables: list[Table], player: Player, rng: Random) -> Iterator[Table]:
    own: list[Table] = []
    others: dict[Partner, list[tuple[Table, Decision]]] = defaultdict(list)
    for table in tables:
        if duplicate.waits_for_a_person(table):
            own.append(table)
        else:
            seat = next(seat for seat in table.hand.to_act if seat != SEAT)
            question = Decision(duplicate.computers_view(table, seat), duplicate.dice(table, seat))
            others[pacer.manners_of(table, seat)].append((table, question))
    yield from map(_speak, own, player([Decision(table.view(SEAT), rng) for table in own]))
    computers = strategy_for(SETUP.level, edition=duplicate.hard_edition(tables[0]))
    for manners, asked in others.items():
        calls = computers.calls([one for _, one in asked], manners, frozenset({SEAT}))
        for (table, _), call in zip(asked, calls, strict=True):
            yield moves.make_call(table, call, Author(Source.BOT), _MOMENT)


def _speak(table: Table, call: Call) -> Table:
    """A computer's first no quiero leaves the answer to its partner. From a person, that is "Tú dirás"."""
    if call.kind is Kind.NO_QUIERO and table.may_defer(SEAT):
        return moves.defer(table, SEAT, _MOMENT)
    return moves.make_call(table, call, Author(Source.PLAYER, _PERSON.id), _MOMENT)
