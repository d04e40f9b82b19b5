"""A week of daily games, from Monday to Sunday, and a player's total for it."""

from collections.abc import Iterable
from datetime import date, timedelta

#: Two days can be missed, or go badly, at no cost.
BEST_DAYS = 5


def week_of(day: date) -> list[date]:
    monday = day - timedelta(days=day.weekday())
    return [monday + timedelta(days=number) for number in range(7)]


def total_of(scores: Iterable[float]) -> float:
    return round(sum(sorted(scores, reverse=True)[:BEST_DAYS]), 1)
