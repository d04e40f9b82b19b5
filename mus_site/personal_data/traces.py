"""Where a player appears in stored matches, and how to put another id in their place."""

from django.db.models import F, Q

from accounts.models import FORMER_PLAYER
from games.models import Hand, Match, Seat
from stats.models import MatchResult


def matches_of(player_id: int) -> list[int]:
    """A player either still has their seat, or got a result on leaving it."""
    seated = Seat.objects.filter(Q(player_id=player_id) | Q(heir_id=player_id))
    left = MatchResult.objects.filter(player_id=player_id)
    return sorted({*seated.values_list("match", flat=True), *left.values_list("match", flat=True)})


def seats_held(match: Match) -> dict[int, set[int]]:
    """By player id, each seat that they have held in the match."""
    pairs = [
        *match.seats.values_list("player", "position"),
        *((gone["player"], gone["seat"]) for gone in match.departures),
    ]
    held: dict[int, set[int]] = {}
    for player, seat in pairs:
        if player is not None and player != FORMER_PLAYER:
            held.setdefault(player, set()).add(seat)
    return held


def rename(match: Match, old: int, new: int) -> None:
    """Call with the match locked. It leaves the two players' own results alone."""
    hands = list(match.hands.only("match", "dealt_to", "authors"))
    for hand in hands:
        hand.dealt_to = [new if player == old else player for player in hand.dealt_to]
    for entry in (*match.departures, *match.notices, *(author for hand in hands for author in hand.authors)):
        if entry.get("player") == old:
            entry["player"] = new
    Hand.objects.bulk_update(hands, ["dealt_to", "authors"])
    # The new version makes a process that holds this table read it again before it writes.
    Match.objects.filter(pk=match.pk).update(
        departures=match.departures, notices=match.notices, version=F("version") + 1
    )
    for column in ("player_id", "heir_id"):
        match.seats.filter(**{column: old}).update(**{column: None if new == FORMER_PLAYER else new})
    for column in ("partner", "right_rival", "left_rival"):
        match.results.filter(**{column: old}).update(**{column: new})
