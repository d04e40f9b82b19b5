"""A player's seats and shared links, and where their id appears in a stored match."""

from typing import Any

from django.db.models import F
from django.utils.translation import ngettext_lazy

from accounts.models import FORMER_PLAYER, Player
from accounts.registry import Part, counted
from games.models import Hand, Match, Seat

_LINKS = ngettext_lazy("%(number)s shared link", "%(number)s shared links", "number")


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
    """Call with the match locked."""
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


def _export(player: Player) -> dict[str, Any]:
    return {
        "seats": list(player.seats.order_by("match").values("match", "position")),
        "seats_promised": list(
            Seat.objects.filter(heir=player).order_by("match").values("match", "position")
        ),
        "shared_links": [share.get_absolute_url() for share in player.shares.all()],
    }


def _move_links(source: Player, target: Player) -> None:
    shared = set(target.shares.values_list("match", "hand_number"))
    moving = [share.pk for share in source.shares.all() if (share.match_id, share.hand_number) not in shared]
    source.shares.filter(pk__in=moving).update(creator=target)


PART = Part(
    holdings=lambda player: counted((_LINKS, player.shares.count())),
    export=_export,
    merge_now=_move_links,
    erase_now=lambda player: player.shares.all().delete(),
)
