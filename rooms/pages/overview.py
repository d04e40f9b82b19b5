"""A player's tables, for the home page."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Struct
from msgspec.structs import replace

from accounts.models import Player
from games.compiled import Ago, Select
from games.engine.events import won_by_ordago
from games.engine.match import Length
from games.engine.record import UnknownRulesError
from games.engine.seats import SEATS, Score, pair_of
from games.state.forfeits import forfeit_at
from games.state.table import Person
from games.table.cast import name_of
from rooms.models import Connection, Member, Room, RoomQuerySet
from rooms.screens import room_names
from rooms.services import membership, places
from rooms.state.snapshot import Snapshot, snapshot_of
from rooms.terms.forms import LEVELS

SHOWN = 3
RESULT_STAYS = timedelta(hours=24)
#: A weekly group finds last week's room.
EMPTY_ROOM_STAYS = timedelta(days=8)
_GOING_ON = Q(lively=True) | Q(match__isnull=False, match__ended_at=None)


class OpenTable(Struct, frozen=True):
    room: Room
    #: "lobby", "playing", "won", "lost" or "unknown".
    state: str
    others: str
    level: str = ""
    #: The player's pair first.
    score: Score = (0, 0)
    games: Score = (0, 0)
    #: The last match that the player finished here, unless another is being played.
    finished_match: int | None = None
    #: A finished match of one game, which its piedras tell better than its games.
    one_game: bool = False
    by_ordago: bool = False
    #: The name of its club or tournament.
    sponsor: str = ""
    #: The others who are in their seats now, in the order in which they came.
    present: tuple[Person, ...] = ()
    #: The player is in their own seat too, in another tab or on another device.
    is_there: bool = False
    #: A booked room has nothing more to play.
    over: bool = False

    @property
    def waiting_line(self) -> str:
        """Empty unless there are people at the table and too few to play."""
        short = 0 < len(self.present) < len(SEATS) - self.is_there
        if not short or self.state != "lobby" or self.room.match_id:
            return ""
        return room_names.waiting_line([name_of(one) for one in self.present], with_reader=self.is_there)


def tables_of(player: Player) -> list[OpenTable]:
    """Every unfinished match against the computer, and the latest rooms that have people or a match in play.

    Of the rest, one against the computer and one with friends stay for a while, to be reviewed or used again.
    """
    kinds = (_unfinished_alone, _going_on, _finished_alone, _gone_quiet)
    return [_summary_or_link(room, player) for kind in kinds for room in kind(player.pk)]


@Select
def _unfinished_alone(player_id: int) -> QuerySet[Room]:
    return membership.own_tables(player_id, lesson=False).filter(match__ended_at=None)


@Select
def _finished_alone(player_id: int) -> QuerySet[Room]:
    return membership.own_tables(player_id, lesson=False).filter(match__ended_at__gt=Ago(RESULT_STAYS))[:1]


@Select
def _going_on(player_id: int) -> QuerySet[Room]:
    return _with_liveliness(player_id).filter(_GOING_ON).order_by("-lively", "-active_at")[:SHOWN]


@Select
def _gone_quiet(player_id: int) -> QuerySet[Room]:
    quiet = _with_liveliness(player_id).exclude(_GOING_ON)
    return quiet.filter(active_at__gt=Ago(EMPTY_ROOM_STAYS)).order_by("-active_at")[:1]


def _with_liveliness(player_id: int) -> QuerySet[Room]:
    here = Connection.objects.filter(member__room=OuterRef("pk"), expires_at__gt=Ago())
    return rooms_of(player_id).annotate(lively=Exists(here.exclude(member__player=player_id)))


def rooms_of(player_id: int) -> RoomQuerySet:
    """Those with friends."""
    inside = Member.objects.filter(player=player_id, status=Member.Status.INSIDE)
    return Room.objects.open().filter(solo=False, pk__in=inside.values("room"))


def _summary_or_link(room: Room, player: Player) -> OpenTable:
    """The page of a room that cannot be read says why."""
    try:
        return summary_of(room, player)
    except UnknownRulesError:
        return OpenTable(room, "unknown", "")


def summary_of(room: Room, player: Player) -> OpenTable:
    known = snapshot_of(room)
    here = [one for one in known.attendees.values() if one.inside and one.present and one.seat is not None]
    summary = replace(
        _summary(room, known, player),
        sponsor=known.sponsor.name if known.sponsor else "",
        present=tuple(one.person for one in here if one.person.id != player.pk),
        is_there=any(one.person.id == player.pk for one in here),
    )
    return _as_booked(summary, known, player) if known.booked else summary


def _as_booked(summary: OpenTable, known: Snapshot, player: Player) -> OpenTable:
    """It names the other players, whether or not they have come."""
    own, booked = places.seat_booked_for(known, player.pk), known.booking.places if known.booking else ()
    others = ", ".join(place.shown for seat, place in enumerate(booked) if seat != own)
    return replace(summary, others=others or summary.others, over=places.is_over(known))


def _summary(room: Room, known: Snapshot, player: Player) -> OpenTable:
    others, table = room_names.others_in(known, player.pk), known.table
    seat = table.seat_of(player.pk) if table else None
    finished = None if known.playing and seat is not None else _last_finished(room, player)
    if table is None or seat is None:
        return OpenTable(room, "lobby", others, finished_match=finished)
    if table.ended and (forfeit := forfeit_at(table)):
        state = "won" if pair_of(seat) == forfeit.winner else "lost"
        return OpenTable(room, state, others, finished_match=finished)
    us, score, games = pair_of(seat), table.hand.score, table.standing.after(table.hand, table.rules).games
    state = "playing" if table.winner is None else "won" if table.winner == us else "lost"
    level = str(LEVELS[table.setup.level])
    one_game = table.winner is not None and table.rules.length is Length.GAME
    return OpenTable(
        room,
        state,
        others,
        level,
        (score[us], score[1 - us]),
        (0, 0) if one_game else (games[us], games[1 - us]),
        finished,
        one_game,
        by_ordago=one_game and won_by_ordago(table.hand.events),
    )


def _last_finished(room: Room, player: Player) -> int | None:
    played = room.matches.filter(seats__player=player, winner__isnull=False)
    return played.order_by("pk").values_list("pk", flat=True).last()
