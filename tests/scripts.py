"""Scripted matches on stored tables, and the statistics that they leave."""

from datetime import datetime, timedelta
from io import StringIO

from django.core.management import call_command
from msgspec.structs import replace

from games import services, store
from games.bots import Level
from games.engine.calls import parse_call
from games.engine.match import Length, Rules
from games.state import moves, seating
from games.state.table import Author, SentSena, Setup, Source
from games.store import person_of
from stats.models import Career, Companion, HandResult, MatchResult, Unlock
from tests.tables import NOON, dealt

# With `tests.tables.HANDS`, pair 0 has the best Grande and Juego, and pair 1 the best Chica and Pares.
CUT = "0 no_hay_mus"
PASSES = "0 paso, 1 paso, 2 paso, 3 paso"
#: Pair 0 wins the game with an órdago.
WIN = f"{CUT}, 0 ordago, 1 quiero"
#: Pair 0 loses the game with an órdago.
LOSE = f"{CUT}, {PASSES}, 0 ordago, 1 quiero"
#: From Chica on, nobody bets.
PASS_ON = f"{PASSES}, 0 paso, 1 paso, 3 paso, 0 paso, 3 paso"
#: Nobody bets, and the hand goes 4 to 5.
QUIET = f"{CUT}, {PASSES}, {PASS_ON}"


class Clock:
    """Moves a millisecond each time that it is read."""

    def __init__(self):
        # In the past, or a room made by the real clock would seem idle.
        self.set("2020-06-01T12:00Z")

    def read(self):
        self.now += timedelta(milliseconds=1)
        return self.now

    def set(self, text):
        self.now = datetime.fromisoformat(text)


def begin(*players, level=Level.NORMAL, length=Length.GAME, **rules):
    """Players by seat; computers take the rest."""
    people = [person_of(player) if player else None for player in (*players, None, None, None)[:4]]
    return services.start_match(Setup(Rules(length=length, **rules), level), people)


def play(table, calls, senas=(), **deal):
    """Deal the next hand as given, make señas of (seat, seña, seen by), then make the calls."""
    table = store.load(table.match_id)
    if table.hand.over:
        table = services.change(table, moves.go_on)
    deal = {"score": table.hand.score, "reyes": table.rules.reyes, "target": table.rules.target, **deal}
    table = services.change(table, lambda known, _: replace(known, hand=dealt(**deal)))
    for seat, sena, seen_by in senas:
        # The table that makes the calls never hears of these, as when another process took them.
        store.add_sena(table, SentSena(seat, sena, 0, 0, seen_by, NOON))
    return go_on(table, calls)


def go_on(table, calls):
    """Each call is made by whoever plays that seat: its person, their stand-in or a computer."""
    for call in map(parse_call, calls.split(", ")):
        chair = table.chairs[call.seat]
        if chair.played_by_person:
            table = services.call(table, chair.person.id, table.prompt, call.words)
        else:
            by_bot = chair.played_by is Source.BOT
            author = Author(Source.BOT) if by_bot else Author(Source.STAND_IN, chair.person.id)
            table = services.change(
                table, lambda known, at, c=call, a=author: moves.make_call(known, c, a, at)
            )
    return table


def stand_in(table, seat):
    return services.change(table, lambda known, _: seating.stand_in(known, seat))


def unlocked(player):
    return set(player.unlocks.values_list("key", flat=True))


def statistics():
    """Every row of statistics, without the ids that the database made up."""
    return {
        model.__name__: sorted(
            ({name: value for name, value in row.items() if name != "id"} for row in model.objects.values()),
            key=lambda row: [str(value) for value in row.values() if not isinstance(value, dict)],
        )
        for model in (HandResult, MatchResult, Career, Companion, Unlock)
    }


def rebuilt():
    """The statistics that stored play gives, from nothing."""
    for model in (HandResult, MatchResult, Career, Companion, Unlock):
        model.objects.all().delete()
    call_command("rebuild_stats", stdout=StringIO())
    return statistics()
