"""All that is stored about one player, as JSON. docs/statistics.md describes the keys."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import F, Prefetch
from django.utils import timezone

from accounts.models import Player
from games.models import Hand
from games.store import setup_of
from stats import careers
from stats.people import Directory

FORMAT = 1
_PROFILE = ("name", "face", "deck", "speed", "sounds", "vibration", "time_zone", "last_setup", "created_at")
_MATCHES_AT_ONCE = 100


def export_of(player: Player) -> bytes:
    data = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "profile": {name: getattr(player, name) for name in _PROFILE},
        "time_zones": list(player.zone_changes.order_by("since").values("zone", "since")),
        "totals": careers.totals_of(player),
        "achievements": list(player.unlocks.order_by("at", "pk").values("key", "at")),
        "rooms": list(player.memberships.values("joined_at", code=F("room__code"))),
        "chat": list(player.messages.order_by("pk").values("text", "phrase", "at", code=F("room__code"))),
        "shared_links": [share.get_absolute_url() for share in player.shares.all()],
        "matches": [msgspec.Raw(msgspec.json.encode(match)) for match in _matches(player)],
    }
    return msgspec.json.encode(data)


def _matches(player: Player) -> Iterator[dict[str, Any]]:
    """Not a match that others are still playing, and never a hand whose cards were not shown."""
    results = player.match_results.filter(match__ended_at__isnull=False).order_by("at", "match")
    people = Directory(results)
    hands = Hand.objects.filter(ended_at__isnull=False).order_by("number").prefetch_related("senas")
    with_play = results.select_related("match").prefetch_related(Prefetch("match__hands", hands))
    for result in with_play.iterator(_MATCHES_AT_ONCE):
        match = result.match
        partner, *rivals = (people.figure(other, result.level).name for other in result.others)
        yield {
            "id": match.pk,
            "started_at": match.started_at,
            "ended_at": match.ended_at,
            "setup": setup_of(match),
            "outcome": result.outcome,
            "score": result.score,
            "partner": partner,
            "rivals": rivals,
            "hands": [_hand(hand, player.pk) for hand in match.hands.all() if player.pk in hand.dealt_to],
        }


def _hand(hand: Hand, player_id: int) -> dict[str, Any]:
    seat = hand.dealt_to.index(player_id)
    return {
        "number": hand.number,
        "seat": seat,
        "ended_at": hand.ended_at,
        "record": hand.record,
        "hints_after_calls": [hint[1] for hint in hand.hints if hint[0] == seat],
        "senas": [
            {"seat": sent.seat, "sena": sent.sena, "after_call": sent.after_call}
            for sent in hand.senas.all()
            if seat == sent.seat or seat in sent.seen_by
        ],
    }
