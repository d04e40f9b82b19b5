"""Opens the load test's rooms."""

from collections.abc import Sequence
from random import Random

from django.db import transaction
from msgspec.structs import replace

from accounts.models import Player
from games import services
from games.engine.calls import Kind, parse_words
from games.state import moves
from games.state.table import Author, Setup, Source, Table
from games.store import person_of
from mus_site.loadtest import habits
from mus_site.loadtest.pages import Booking
from mus_site.loadtest.people import cookies_of, language, new_players
from rooms.models import Member, Room
from rooms.services import membership


@transaction.atomic
def book(setup: Setup, people: int, seed: int, *, to_speak: bool = False) -> Booking:
    """A match that is somewhere in its first hand, so that tables do not all reach the count together.

    With `to_speak`, it is somewhere that waits for the first person.
    """
    rng = Random(seed)
    players = new_players(people, rng)
    room = open_room(setup, players)

    def part_way(table: Table, at: moves.Moment) -> Table:
        while True:
            *positions, _ = positions_of(table, replace(at, pace=0), rng)
            if wanted := [one for one in positions if not to_speak or one.hand.to_act == (0,)]:
                return rng.choice(wanted)

    services.change(deal(room, setup, players), part_way)
    return booking_for(room, players, rng)


@transaction.atomic
def book_all(setup: Setup, people: int, seeds: Sequence[int], to_speak: bool = False) -> list[Booking]:
    return [book(setup, people, seed, to_speak=to_speak) for seed in seeds]


def open_room(setup: Setup, players: Sequence[Player]) -> Room:
    host, *guests = players
    room = membership.open_room(host, setup, solo=not guests)
    Member.objects.bulk_create(
        Member(room=room, player=guest, seat=seat) for seat, guest in enumerate(guests, 1)
    )
    return room


def deal(room: Room, setup: Setup, players: Sequence[Player]) -> Table:
    table = services.start_match(setup, [*map(person_of, players), None, None, None][:4])
    Room.objects.filter(pk=room.pk).update(match=table.match_id)
    room.matches.add(table.match_id)
    return table


def booking_for(room: Room, players: Sequence[Player], rng: Random) -> Booking:
    return Booking(room.code, cookies_of(players), tuple(language(rng) for _ in players))


def positions_of(table: Table, moment: moves.Moment, rng: Random) -> list[Table]:
    """The table as it is, and after each call up to the end of its hand."""
    positions = [table]
    while not table.hand.over:
        seat = table.hand.to_act[0]
        offered = [f"{kind} 2" if kind is Kind.ENVIDO else str(kind) for kind in table.hand.legal(seat)]
        call = parse_words(seat, habits.pick(offered, table.hand.cards[seat], rng))
        person = table.people.get(seat)
        author = Author(Source.PLAYER, person.id) if person else Author(Source.BOT, level=table.setup.level)
        positions.append(table := moves.make_call(table, call, author, moment))
    return positions
