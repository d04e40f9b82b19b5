"""Ways to set up and play positions."""

from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from games import services, store
from games.engine.calls import Call, Kind, parse_call
from games.engine.cards import parse_cards
from games.engine.hand import Deal, start
from games.engine.random_play import random_call
from games.state import moves
from games.state.table import Author, Person, Setup, Source

NOON = datetime(2030, 6, 1, 12, tzinfo=UTC)
#: Seat 0 has tres reyes and 31, seat 1 dos ases, seat 2 nothing, and seat 3 duples and juego.
HANDS = ("12o 12c 12e 1o", "1c 1e 7o 5o", "4o 5c 6c 7c", "11o 11c 10o 10c")
PEOPLE = tuple(Person(number, f"Player {number}", number) for number in (1, 2, 3, 4))


def dealt(hands=HANDS, mano=0, score=(0, 0), reyes=8, target=40, corrido=False):
    return start(Deal(reyes, target, mano, score, tuple(map(parse_cards, hands)), corrido))


def moment(now=NOON, pace=0, seed=1):
    return moves.Moment(now, Random(seed), pace)


def unstored_table(people=PEOPLE, setup=None, pace=0, seed=1, at=NOON, **deal):
    return replace(moves.begin(setup or Setup(), people, moment(at, pace, seed)), hand=dealt(**deal))


def after(table, *calls, at=NOON, pace=0):
    """An unstored table after calls such as "0 envido 2"."""
    for call in calls:
        table = moves.make_call(table, parse_call(call), Author(Source.PLAYER), moment(at, pace))
    return table


def redeal(match_id, **deal):
    """Put a known deal on a stored table at which nobody has spoken."""
    return services.change_stored(match_id, lambda table, _: replace(table, hand=dealt(**deal)))


def say(match_id, *calls):
    """Make calls such as "0 envido 2" at a stored table, each by the person in that seat."""
    table = store.load(match_id)
    for call in calls:
        seat, words = call.split(" ", 1)
        table = services.call(table, table.people[int(seat)].id, table.prompt, words)
    return table


def varied_call(hand, rng):
    """A random legal call. Uniform ones rarely reach a second mus round or the count; these often do."""
    call = random_call(hand, rng)
    if call.kind is Kind.NO_HAY_MUS and rng.random() < 0.85:
        return Call(call.seat, Kind.MUS)
    if call.kind in (Kind.ORDAGO, Kind.ENVIDO) and rng.random() < 0.9:
        return (
            Call(call.seat, Kind.ENVIDO, 2)
            if call.kind is Kind.ENVIDO
            else Call(call.seat, hand.legal(call.seat)[0])
        )
    return call
