"""From a name on the command line to a player."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from msgspec.structs import replace

from games.bots.characters import Character
from games.bots.levels import STRATEGIES, Level, strategy_for
from games.bots.strategy import Decision, Strategy
from games.engine.calls import Call
from games.engine.view import NO_SENAS
from games.lab.arena.external import PREFIX, ExternalPlayer
from games.lab.arena.player import ArenaError, Player
from games.lab.arena.talkers import Habit
from games.lab.arena.yardsticks import YARDSTICKS, Yardstick

#: See `games.lab.coach_player`.
COACH = "coach"
HARD_DEAF = "hard-deaf"
HARD_HEEDLESS = "hard-heedless"
TALKERS = {"hard-asks": Habit.ASKS, "hard-lies": Habit.LIES}
STYLED = {
    f"{level}-{character.name.lower()}": (level, character)
    for level in (Level.EASY, Level.NORMAL)
    for character in Character
}
NAMES = (*Level, COACH, HARD_DEAF, HARD_HEEDLESS, *TALKERS, *STYLED, *YARDSTICKS, f"{PREFIX}COMMAND")


class Computer(Player):
    """`overlooked` has fields of its view, with what it is shown in their place."""

    def __init__(self, name: str, strategy: Strategy, habit: Habit = Habit.SILENT, **overlooked: Any) -> None:
        super().__init__(name)
        self._strategy, self.habit, self._overlooked = strategy, habit, overlooked

    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        if self._overlooked:
            questions = [Decision(replace(one.view, **self._overlooked), one.rng) for one in questions]
        return self._strategy.calls(questions)


def player_named(name: str, cleanup: ExitStack) -> Player:
    """`cleanup` stops any program that the player starts."""
    return ExternalPlayer(name, cleanup) if name.startswith(PREFIX) else built_in(name)


def built_in(name: str) -> Player:
    if name in YARDSTICKS:
        return Yardstick(name)
    if name == HARD_DEAF:
        # The arena still sends its own señas for it.
        return Computer(name, STRATEGIES[Level.HARD], senas_on=False, senas=NO_SENAS)
    if name == HARD_HEEDLESS:
        return Computer(name, STRATEGIES[Level.HARD], talk=())
    if name in TALKERS:
        return Computer(name, STRATEGIES[Level.HARD], TALKERS[name])
    if name in STYLED:
        return Computer(name, strategy_for(*STYLED[name]))
    if name in STRATEGIES:
        return Computer(name, STRATEGIES[Level(name)])
    raise ArenaError(f"there is no player called {name!r}. Choose from: {', '.join(NAMES)}.")
