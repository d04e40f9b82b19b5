"""How many matches each pair has won in a room. A long count is remembered, and then only added to."""

from collections import Counter, defaultdict

from django.core.cache import cache
from django.db.models import OuterRef, Q, Subquery
from msgspec import Struct, convert

from accounts.models import FORMER_PLAYER, Player
from games.models import Hand, Seat
from games.state.forfeits import forfeit_in
from games.state.purpose import Purpose
from games.state.table import Departure
from games.table.cast import seats_of_deleted
from rooms.models import Room

#: A room with fewer earlier matches is counted afresh each time.
WORTH_REMEMBERING = 8
REMEMBERED_SECONDS = 3600

#: The ids of a pair's people, and how many more have been deleted.
_Pair = tuple[tuple[int, ...], int]


class Wins(Struct, frozen=True):
    players: list[Player]
    deleted_players: int
    won: int


def wins_in(room: Room) -> list[Wins]:
    """Each pair that has finished a match there, in the order in which they first did."""
    key = f"tally.{room.code}.{room.created_at.timestamp()}"
    counted_to, remembered = cache.get(key, (0, Counter[_Pair]()))
    wins, players = _count(room, key, counted_to, remembered)
    # Only merging and deletion change a finished match, and both end by deleting a player.
    if any(player_id not in players for ids, _ in remembered for player_id in ids):
        cache.delete(key)
        wins, players = _count(room, key, 0, Counter())
    return [
        Wins([players[one] for one in ids if one in players], deleted, won)
        for (ids, deleted), won in wins.items()
    ]


def _count(
    room: Room, key: str, counted_to: int, remembered: Counter[_Pair]
) -> tuple[Counter[_Pair], dict[int, Player]]:
    wins, finished = remembered.copy(), _finished_after(room, counted_to)
    # The room's own match may have ended in a transaction that is still to be committed.
    latest = finished.pop(room.match_id, None) if room.match_id else None
    for result in finished.values():
        wins.update(result)
    if finished and (counted_to or len(finished) >= WORTH_REMEMBERING):
        cache.set(key, (max(finished), wins), REMEMBERED_SECONDS)
    wins.update(latest or {})
    return wins, Player.objects.in_bulk({player_id for ids, _ in wins for player_id in ids})


def _finished_after(room: Room, match_id: int) -> dict[int, dict[_Pair, int]]:
    """By match id, oldest first: 1 for the pair that won, and 0 for the other."""
    rated = Q(match__terms__purpose=Purpose.RATED, match__ended_at__isnull=False)
    played = Room.matches.through.objects.filter(
        Q(match__winner__isnull=False) | rated, room=room, match_id__gt=match_id
    )
    last_hand = Hand.objects.filter(match=OuterRef("match"), number=OuterRef("match__hand_number"))
    columns = ("match_id", "match__winner", "match__terms", "match__departures", "match__hand_number")
    matches = list(played.order_by("match_id").values_list(*columns, Subquery(last_hand.values("dealt_to"))))
    if not matches:
        return {}
    seated: defaultdict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(match__in=played.values("match_id"), player__isnull=False)
    for match, position, player_id in seats.values_list("match", "position", "player"):
        seated[match][position] = player_id
    results: dict[int, dict[_Pair, int]] = {}
    for match, winner, terms, stored, last, dealt_to in matches:
        departures = convert(stored, list[Departure])
        if forfeit := forfeit_in(terms.get("purpose", ""), departures, seated[match]):
            results[match] = _wins(dict(enumerate(forfeit.players)), forfeit.winner)
        elif winner is not None:
            deleted = dict.fromkeys(seats_of_deleted(dealt_to, departures, last), FORMER_PLAYER)
            results[match] = _wins(deleted | seated[match], winner)
    return results


def _wins(players: dict[int, int], winner: int) -> Counter[_Pair]:
    """`players` is by seat, and leaves out the computers."""
    wins = Counter[_Pair]()
    for pair in (0, 1):
        ids = sorted(players[seat] for seat in (pair, pair + 2) if seat in players)
        wins[tuple(one for one in ids if one != FORMER_PLAYER), ids.count(FORMER_PLAYER)] += winner == pair
    return wins
