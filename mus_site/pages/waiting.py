"""The home page's two lists: what is waiting for a player, most urgent first, and the rest of theirs."""

from collections.abc import Iterator
from enum import IntEnum, auto

from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from accounts.zones import day_in
from games.compiled import Ago, Select
from rooms.clubs.screens import overview as clubs
from rooms.common import polling
from rooms.daily.screens.overview import today_of
from rooms.evenings.screens import cards
from rooms.models import Member
from rooms.pages import overview as tables
from rooms.tournaments.screens.overview import next_at_home

CLUB_TABLES_SHOWN = 3
#: An open page has its lists built again this often, in seconds, besides when people come and go.
REBUILT_EVERY = 30


class Urgency(IntEnum):
    #: People are at a table where the player has a place.
    MY_SEAT = auto()
    FRIEND_WAITS = auto()
    #: An evening that has begun, or a tournament's match.
    TO_PLAY = auto()
    TO_APPROVE = auto()
    TO_ANSWER = auto()
    UNFINISHED = auto()
    #: From here on, nothing takes the gold button from "Play".
    GOING_ON = auto()
    DAILY = auto()
    #: Not waiting at all, and so in the second list.
    NONE = auto()


class Row(Struct, frozen=True):
    urgency: Urgency
    #: It is given the subject as `one`.
    template: str
    subject: object

    @property
    def is_pressing(self) -> bool:
        return self.urgency < Urgency.GOING_ON


class Lists(Struct, frozen=True):
    waiting: list[Row]
    rest: list[Row]


def lists_for(player: Player | None) -> Lists:
    """Someone who has nothing yet gets the welcome, so the daily game alone makes no first list."""
    rows = _rows_of(player) if player else []
    today = today_of(player)
    due = (rows or today.attempt or today.streak) and not today.is_done
    rows.insert(0, Row(Urgency.DAILY if due else Urgency.NONE, "daily/_home.html", today))
    rows.sort(key=lambda row: row.urgency)
    return Lists(
        [row for row in rows if row.urgency is not Urgency.NONE],
        [row for row in rows if row.urgency is Urgency.NONE],
    )


def revision_for(player: Player) -> str:
    """Moves when the lists may have changed. Open pages ask every few seconds, so it takes one query."""
    now = timezone.now()
    # The id spreads a crowd's rebuilding over the period.
    period = (int(now.timestamp()) + player.pk) // REBUILT_EVERY
    return polling.digest((day_in(player.time_zone, now), period, _people_near(player.pk)))


@Select
def _people_near(player_id: int) -> QuerySet[Member, tuple[int, int | None, int | None]]:
    near = Q(room__in=tables.rooms_of(player_id)) | Q(room__in=clubs.club_rooms_of(player_id).values("room"))
    present = Member.objects.filter(near, connections__expires_at__gt=Ago()).order_by("pk").distinct()
    return present.values_list("pk", "seat", "room__match")


def _rows_of(player: Player) -> list[Row]:
    evenings = cards.next_for(player)
    return [
        *_clubs(player),
        *(Row(_urgency_of_evening(one), "evenings/_row.html", one) for one in evenings),
        *_tournaments(player),
        *_tables(player, besides={one.table for one in evenings}),
    ]


def _urgency_of_evening(card: cards.Card) -> Urgency:
    if card.table:
        return Urgency.MY_SEAT
    if card.answer is False:
        return Urgency.NONE
    if card.is_on:
        return Urgency.TO_PLAY
    return Urgency.GOING_ON if card.answer else Urgency.TO_ANSWER


def _tables(player: Player, besides: set[str]) -> Iterator[Row]:
    """`besides` has the addresses of those to which another row leads."""
    to_join = clubs.tables_to_join(player)[:CLUB_TABLES_SHOWN]
    for one in to_join:
        urgency = Urgency.FRIEND_WAITS if one.table.has_free_seat else Urgency.GOING_ON
        yield Row(urgency, "clubs/_table_at_home.html", one)
    offered = {one.table.code for one in to_join}
    for table in tables.tables_of(player):
        if table.room.code not in offered and table.room.get_absolute_url() not in besides:
            yield Row(_urgency_of_table(table), "rooms/_open_table.html", table)


def _urgency_of_table(table: tables.OpenTable) -> Urgency:
    if table.present and not table.over:
        return Urgency.MY_SEAT if table.state == "playing" else Urgency.FRIEND_WAITS
    return Urgency.UNFINISHED if table.state == "playing" else Urgency.NONE


def _clubs(player: Player) -> Iterator[Row]:
    for club in clubs.clubs_of(player):
        # Annotations, which the model does not declare.
        requests, news = (getattr(club, name) for name in ("requests", "news"))
        urgency = Urgency.TO_APPROVE if requests else Urgency.TO_ANSWER if news else Urgency.NONE
        yield Row(urgency, "clubs/_at_home.html", club)


def _tournaments(player: Player) -> Iterator[Row]:
    for one in next_at_home(player):
        yield Row(Urgency.TO_PLAY if one.line else Urgency.NONE, "tournaments/_summary.html", one)
