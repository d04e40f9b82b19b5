"""From a name on the command line to a player."""

from collections.abc import Sequence
from contextlib import ExitStack

from msgspec.structs import replace

from games.bots.arena.external import PREFIX, ExternalPlayer
from games.bots.arena.player import ArenaError, Player
from games.bots.arena.yardsticks import YARDSTICKS, Yardstick
from games.bots.levels import STRATEGIES, Level
from games.bots.strategy import Question, Strategy
from games.engine.calls import Call
from games.engine.view import NO_SENAS

HARD_DEAF = "hard-deaf"
NAMES = (*Level, HARD_DEAF, *YARDSTICKS, f"{PREFIX}COMMAND")


class Computer(Player):
    def __init__(self, name: str, strategy: Strategy) -> None:
        super().__init__(name)
        self._strategy = strategy

    def calls(self, questions: Sequence[Question]) -> list[Call]:
        return self._strategy.calls(questions)


class DeafComputer(Computer):
    """Plays as at a table without señas. The arena still sends its own for it."""

    def calls(self, questions: Sequence[Question]) -> list[Call]:
        deafened = [Question(replace(q.view, senas_on=False, senas=NO_SENAS), q.rng) for q in questions]
        return super().calls(deafened)


def player_named(name: str, cleanup: ExitStack) -> Player:
    """`cleanup` stops any program that the player starts."""
    if name.startswith(PREFIX):
        return ExternalPlayer(name, cleanup)
    if name in YARDSTICKS:
        return Yardstick(name)
    if name == HARD_DEAF:
        return DeafComputer(name, STRATEGIES[Level.HARD])
    if name in STRATEGIES:
        return Computer(name, STRATEGIES[Level(name)])
    raise ArenaError(f"there is no player called {name!r}. Choose from: {', '.join(NAMES)}.")
