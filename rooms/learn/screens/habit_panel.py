"""A player's habits in words, each with the drill that practises it."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.models import Player
from games.study import habits
from games.study.habits import Habit, Lean, Trend
from games.study.positions import Topic
from games.table import words
from rooms.learn.services import mistake_queue

_LEANS = {
    Lean.CUTS: (gettext_lazy("You cut the mus too often"), Topic.CUT),
    Lean.ASKS_FOR_MUS: (gettext_lazy("You ask for mus when you should cut"), Topic.CUT),
    Lean.DISCARDS: (gettext_lazy("You throw away the wrong cards"), Topic.DISCARD),
    Lean.BETS: (gettext_lazy("You bet too much at %(lance)s"), Topic.BET),
    Lean.PASSES: (gettext_lazy("You pass too much at %(lance)s"), Topic.BET),
    Lean.ACCEPTS: (gettext_lazy("You accept too much at %(lance)s"), Topic.ANSWER),
    Lean.REFUSES: (gettext_lazy("You refuse too much at %(lance)s"), Topic.ANSWER),
    Lean.ORDAGOS: (gettext_lazy("You say órdago too often"), Topic.ENDGAME),
}
_TRENDS = {
    Trend.BETTER: gettext_lazy("Getting better"),
    Trend.WORSE: gettext_lazy("Getting worse"),
    Trend.UNCLEAR: gettext_lazy("No clear change"),
}


class NamedHabit(Struct, frozen=True):
    habit: Habit
    name: str
    trend: str
    drill: str


def context_for(player: Player) -> dict[str, Any]:
    matches = mistake_queue.recent_counts(player)
    return {
        "habits": [_named(habit) for habit in habits.find(matches)],
        "decisions": habits.total(matches).occasions,
        "enough": habits.ENOUGH_DECISIONS,
        "due": mistake_queue.due(player).count(),
    }


def _named(habit: Habit) -> NamedHabit:
    name, topic = _LEANS[habit.lean]
    drill, trend = reverse(f"drill-{topic}"), str(_TRENDS[habit.trend]) if habit.trend else ""
    if habit.lance is None:
        return NamedHabit(habit, str(name), trend, drill)
    return NamedHabit(
        habit, name % {"lance": words.PHASES[habit.lance]}, trend, f"{drill}?lance={habit.lance}"
    )
