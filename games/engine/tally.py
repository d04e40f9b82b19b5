"""How each seat has bet in the match so far: what anyone at the table could have counted."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.calls import Kind
from games.engine.events import Called, Event
from games.engine.lances import LANCES


class BettingHabits(Struct, frozen=True):
    """Matches store these by field name, so a new field needs a default."""

    hands: int = 0
    openings: int = 0
    bets: int = 0
    answers: int = 0
    refusals: int = 0
    raises: int = 0
    ordagos: int = 0


NO_TALLIES = (BettingHabits(),) * 4


def tallies_after(tallies: tuple[BettingHabits, ...], events: tuple[Event, ...]) -> tuple[BettingHabits, ...]:
    """The tallies, by seat, with one more hand's events counted in."""
    counts = [Counter(asdict(tally)) for tally in tallies]
    for count in counts:
        count["hands"] += 1
    for event in events:
        if isinstance(event, Called) and event.phase in LANCES:
            count = counts[event.seat]
            count["answers" if event.facing else "openings"] += 1
            count["raises" if event.facing else "bets"] += event.kind in (Kind.ENVIDO, Kind.ORDAGO)
            count["refusals"] += event.kind is Kind.NO_QUIERO
            count["ordagos"] += event.kind is Kind.ORDAGO
    return tuple(BettingHabits(**count) for count in counts)
