"""Long pasts, made quickly: a few matches are played, and the database copies their rows."""

from collections.abc import Sequence
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from msgspec import Struct
from msgspec.structs import replace

from accounts import links
from accounts.models import Player
from games import services
from games.engine.match import Length, Rules
from games.models import Hand, Match, Seat
from games.state import moves
from games.state.table import Setup, Table
from mus_site.loadtest import bookings
from mus_site.loadtest.pages import Booking
from mus_site.loadtest.people import cookies_of, language, new_players
from rooms.models import Room
from stats.models import HandResult, MatchResult

ONE_GAME = Setup(Rules(length=Length.GAME))
PLAYED = 5
_OF_A_MATCH: tuple[type[Model], ...] = (Seat, Hand, HandResult, MatchResult, Room.matches.through)
_COPIED: dict[type[Model], str] = {Match: "id", **dict.fromkeys(_OF_A_MATCH, "match_id")}


class Veteran(Struct, frozen=True):
    player_id: int
    cookie: str
    language: str
    #: The match and the number of some of their hands.
    hands: tuple[tuple[int, int], ...]


@transaction.atomic
def veteran(matches: int, seed: int, played: int = PLAYED) -> Veteran:
    """A player with so many one-game matches. One in five of those `played` is with three friends."""
    rng = Random(seed)
    player, *friends = new_players(4, rng)
    alone = bookings.open_room(ONE_GAME, [player])
    tables = [
        _play(bookings.open_room(ONE_GAME, [player, *friends]), [player, *friends], rng)
        if number % 5 == 4
        else _play(alone, [player], rng)
        for number in range(min(played, matches))
    ]
    _copy(tables, matches)
    hands = tuple((table.match_id, number + 1) for table in tables for number in range(table.hand_number))
    return Veteran(player.pk, cookies_of([player])[0], language(rng), hands)


@transaction.atomic
def old_room(matches: int, seed: int) -> Booking:
    """Four friends who are looking at the result of the last of so many matches."""
    rng = Random(seed)
    players = new_players(4, rng)
    room = bookings.open_room(ONE_GAME, players)
    if earlier := [_play(room, players, rng) for _ in range(min(2, matches - 1))]:
        _copy(earlier, matches - 1)
    _play(room, players, rng)
    return bookings.booking_for(room, players, rng)


def newcomer_with_a_link(seed: int) -> tuple[int, str]:
    """Their id, and their private link's secret."""
    [player] = new_players(1, Random(seed))
    return player.pk, links.create(player) or ""


def matches_of(player_id: int) -> int | None:
    """None once the player is gone."""
    exists = Player.objects.filter(pk=player_id).exists()
    return MatchResult.objects.filter(player=player_id).count() if exists else None


def _play(room: Room, players: Sequence[Player], rng: Random) -> Table:
    def whole_hand(table: Table, at: moves.Moment) -> Table:
        return bookings.positions_of(table, replace(at, pace=0), rng)[-1]

    table = bookings.deal(room, ONE_GAME, players)
    while not table.closed:
        table = services.change(table, moves.go_on if table.hand.over else whole_hand)
    return table


def _copy(tables: Sequence[Table], total: int) -> None:
    """`tables` are the latest matches. Each round doubles them."""
    first, have = tables[0].match_id, len(tables)
    with connection.cursor() as cursor:
        while more := min(have, total - have):
            for model, key in _COPIED.items():
                cursor.execute(_copying(model, key), [have, first, first + more])
            have += more
        for statement in connection.ops.sequence_reset_sql(no_style(), [Match]):
            cursor.execute(statement)


def _copying(model: type[Model], key: str) -> str:
    """Copies the rows whose `key` is in a range, and adds to it."""
    quoted = connection.ops.quote_name
    columns = [field.column for field in model._meta.concrete_fields if field.column not in ("id", key)]
    table, others, key = quoted(model._meta.db_table), ", ".join(map(quoted, map(str, columns))), quoted(key)
    return (
        f"INSERT INTO {table} ({key}, {others}) "
        f"SELECT {key} + %s, {others} FROM {table} WHERE {key} >= %s AND {key} < %s"
    )
