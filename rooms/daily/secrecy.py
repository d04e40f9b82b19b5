"""Who may see a day's cards, and how others did with them."""

from datetime import date

from accounts.models import Player
from games.models import Match
from rooms.daily import days
from rooms.daily.models import Attempt


def day_of(match: Match) -> date | None:
    return Attempt.objects.filter(match=match).values_list("day", flat=True).first()


def is_open_to(player: Player | None, day: date) -> bool:
    return day in open_days(player, [day])


def open_days(player: Player | None, among: list[date]) -> set[date]:
    """Never one whose attempt is still to be finished, however old it is."""
    attempts = list(player.daily_attempts.filter(day__in=among)) if player else []
    unfinished = {one.day_id for one in attempts if one.playing and not one.practice}
    finished = {one.day_id for one in attempts if not one.playing}
    return {day for day in among if day in finished or days.is_over_everywhere(day)} - unfinished
