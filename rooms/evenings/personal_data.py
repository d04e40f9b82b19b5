"""A player's answers, seats and calendar. The first two belong to a club's name, and follow it."""

from typing import Any

from django.db.models import F

from accounts.models import Player
from accounts.registry import Part
from rooms.evenings.models import Answer, Turn

_NIGHT = {"club": F("member__club__name"), "starts_at": F("night__starts_at")}


def _export(player: Player) -> dict[str, Any]:
    """Without the calendar's address, since an export may be passed on."""
    answers = Answer.objects.filter(member__player=player).order_by("night__starts_at", "pk")
    turns = Turn.objects.filter(member__player=player).order_by("night__starts_at", "round", "pk")
    return {
        "evening_answers": list(answers.values("going", "at", **_NIGHT)),
        "evening_seats": list(turns.values("round", "seat", table_number=F("table__number"), **_NIGHT)),
        "calendars": list(player.calendar_feeds.order_by("pk").values("language", "created_at")),
    }


def _merge_now(source: Player, target: Player) -> None:
    source.calendar_feeds.update(player=target)


PART = Part(
    export=_export, merge_now=_merge_now, erase_now=lambda player: player.calendar_feeds.all().delete()
)
