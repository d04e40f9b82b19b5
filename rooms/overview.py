"""A player's tables, for the home page."""

from msgspec import Struct

from accounts.models import Player
from games import store
from games.engine.seats import Score, pair_of
from games.table.cast import name_of
from rooms.forms import LEVELS
from rooms.models import Member, Room

SHOWN = 4


class OpenTable(Struct, frozen=True):
    room: Room
    #: "lobby", "playing", "won" or "lost".
    state: str
    others: str
    level: str = ""
    #: The player's pair first.
    score: Score = (0, 0)
    games: Score = (0, 0)


def tables_of(player: Player) -> list[OpenTable]:
    rooms = Room.objects.open().filter(members__player=player, members__status=Member.Status.INSIDE)
    rooms = rooms.exclude(match__lesson=True)
    return [_summary(room, player) for room in rooms.order_by("-solo", "-active_at")[:SHOWN]]


def _summary(room: Room, player: Player) -> OpenTable:
    members = room.members.filter(status=Member.Status.INSIDE).exclude(player=player).select_related("player")
    others = ", ".join(name_of(store.person_of(member.player)) for member in members.order_by("pk")[:3])
    table = store.load(room.match_id) if room.match_id else None
    seat = table.seat_of(player.pk) if table else None
    if table is None or seat is None:
        return OpenTable(room, "lobby", others)
    us, score, games = pair_of(seat), table.hand.score, table.standing.after(table.hand, table.rules).games
    state = "playing" if table.winner is None else "won" if table.winner == us else "lost"
    level = str(LEVELS[table.setup.level])
    return OpenTable(room, state, others, level, (score[us], score[1 - us]), (games[us], games[1 - us]))
