"""A player's daily games in an export and in a merge. Deletion takes them with their matches."""

from contextlib import suppress
from datetime import date
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from accounts.registry import Handover, Part, Stage, counted
from games import services as games
from games.engine.record import UnknownRulesError
from games.jobs.runner import Steps
from rooms.daily import terms
from rooms.daily.models import Attempt
from rooms.daily.services import attempts
from rooms.models import Room
from rooms.realtime.channel_layer import announce_change
from stats.recount import recount_match

_GAMES = ngettext_lazy("%(number)s daily game", "%(number)s daily games", "number")
_EXPORTED = ("day", "match", "practice", "started_at", "outcome", "piedras", "by_ordago", "hands", "score")


def _export(player: Player) -> dict[str, Any]:
    return {"daily_games": list(player.daily_attempts.order_by("started_at", "pk").values(*_EXPORTED))}


def _merge(handover: Handover) -> Steps:
    """The target's career must be added up again afterwards. The latest days go first."""
    attempts = Attempt.objects.filter(player_id=handover.source)
    for day in list(attempts.order_by("-day").values_list("day", flat=True).distinct()):
        for room_id in _move_day(day, handover.source, handover.target):
            announce_change(room_id)
        yield None


@transaction.atomic
def _move_day(day: date, source_id: int, target_id: int) -> list[int]:
    """The first attempt stays, and any later one becomes practice. Returns the rooms that have changed."""
    attempts.lock(target_id)
    both = Attempt.objects.filter(day=day, player_id__in=(source_id, target_id))
    later = [attempt for attempt in both.order_by("started_at", "pk")[1:] if not attempt.practice]
    changed = [room_id for attempt in later for room_id in _make_practice(attempt)]
    both.update(player_id=target_id)
    return changed


def _make_practice(attempt: Attempt) -> list[int]:
    rooms = Room.objects.filter(match=attempt.match_id)
    # One that a newer version stored stays as it is, and must not hold up the merge.
    with suppress(UnknownRulesError), transaction.atomic():
        rooms.update(setup=msgspec.to_builtins(terms.PRACTICE))
        games.repurpose(attempt.match_id, terms.PRACTICE.purpose)
        recount_match(attempt.match_id)
    Attempt.objects.filter(pk=attempt.pk).update(practice=True)
    return list(rooms.values_list("pk", flat=True))


PART = Part(
    holdings=lambda player: counted((_GAMES, player.daily_attempts.count())),
    export=_export,
    merge={Stage.HISTORY: _merge},
)
