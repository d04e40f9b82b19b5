"""A player's tables, for the home page."""

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import Player
from games.engine.events import won_by_ordago
from games.engine.match import Length
from games.engine.record import UnknownRulesError
from games.engine.seats import Score, pair_of
from games.state.forfeits import forfeit_at
from games.table.cast import name_of
from rooms.models import Member, Room
from rooms.services import membership, places
from rooms.state.snapshot import Snapshot, snapshot_of
from rooms.terms.forms import LEVELS

SHOWN = 4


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
    #: What a booked room is for.
    booked_for: str = ""
    #: A booked room has nothing more to play.
    over: bool = False


def tables_of(player: Player) -> list[OpenTable]:
    """Every unfinished match against the computer, the last finished one, and the latest rooms."""
    rooms = Room.objects.open().filter(members__player=player, members__status=Member.Status.INSIDE)
    own = membership.own_tables(player, lesson=False)
    paused, finished = list(own.filter(match__ended_at=None)), own.exclude(match__ended_at=None)[:1]
    shown = [*paused, *finished]
    shown += rooms.filter(solo=False).order_by("-active_at")[: max(1, SHOWN - len(shown))]
    return [_summary_or_link(room, player) for room in shown]


def _summary_or_link(room: Room, player: Player) -> OpenTable:
    """The page of a room that cannot be read says why."""
    try:
        return summary_of(room, player)
    except UnknownRulesError:
        return OpenTable(room, "unknown", "")


def summary_of(room: Room, player: Player) -> OpenTable:
    known = snapshot_of(room)
    summary = _summary(room, known, player)
    return _as_booked(summary, known, player) if known.booked else summary


def _as_booked(summary: OpenTable, known: Snapshot, player: Player) -> OpenTable:
    """It names the other players, whether or not they have come."""
    own, booked = places.seat_booked_for(known, player.pk), known.booking.places if known.booking else ()
    others = ", ".join(place.shown for seat, place in enumerate(booked) if seat != own)
    name = known.sponsor.name if known.sponsor else ""
    return replace(summary, others=others or summary.others, booked_for=name, over=places.is_over(known))


def _summary(room: Room, known: Snapshot, player: Player) -> OpenTable:
    company = [one for one in known.attendees.values() if one.inside and one.moved_to is None]
    others = ", ".join([name_of(one.person) for one in company if one.person.id != player.pk][:3])
    table = known.table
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
