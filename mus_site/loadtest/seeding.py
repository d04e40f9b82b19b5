"""Opens the load test's rooms, and counts what they have stored."""

from random import Random

from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from msgspec.structs import replace

from accounts.models import Player
from games import services
from games.engine.calls import Kind, parse_words
from games.engine.seats import SEATS
from games.models import Hand
from games.state import moves
from games.state.table import Author, Setup, Source, Table
from mus_site.loadtest import habits
from mus_site.loadtest.pages import Booking
from rooms.models import Member
from rooms.services import doors, matches


@transaction.atomic
def book(setup: Setup, people: int, seed: int) -> Booking:
    """A match that is somewhere in its first hand, so that tables do not all reach the count together."""
    host, *guests = players = [Player.objects.create_guest() for _ in SEATS[:people]]
    room = doors.open_room(host, setup, solo=not guests)
    Member.objects.bulk_create(
        Member(room=room, player=guest, seat=seat) for seat, guest in enumerate(guests, 1)
    )
    matches.start(room.pk, host.pk)
    room.refresh_from_db()
    assert room.match_id
    services.change_stored(
        room.match_id, lambda table, at: _part_way(table, replace(at, pace=0), Random(seed))
    )
    return Booking(room.code, tuple(map(_cookie_of, players)))


def stored_calls() -> tuple[int, int]:
    """All of them, and those that people made."""
    sources = [
        author["source"] for authors in Hand.objects.values_list("authors", flat=True) for author in authors
    ]
    return len(sources), sources.count(Source.PLAYER)


def _part_way(table: Table, moment: moves.Moment, rng: Random) -> Table:
    positions = []
    while not table.hand.over:
        positions.append(table)
        seat = table.hand.to_act[0]
        offered = [f"{kind} 2" if kind is Kind.ENVIDO else str(kind) for kind in table.hand.legal(seat)]
        call = parse_words(seat, habits.pick(offered, table.hand.cards[seat], rng))
        person = table.people.get(seat)
        author = Author(Source.PLAYER, person.id) if person else Author(Source.BOT, level=table.setup.level)
        table = moves.make_call(table, call, author, moment)
    return rng.choice(positions)


def _cookie_of(player: Player) -> str:
    request = HttpRequest()
    request.session = SessionStore()
    login(request, player)
    request.session.save()
    return f"{settings.SESSION_COOKIE_NAME}={request.session.session_key}"
