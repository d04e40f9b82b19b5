"""What the arena asks of a player."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from games.bots.strategy import Decision
from games.engine.calls import Call
from games.lab.arena.talkers import Habit


class ArenaError(Exception):
    """The run cannot start or go on. The message is for the person who started it."""


class Player(ABC):
    """Plays both seats of a pair."""

    #: Whether games may be interleaved, and spread over processes.
    parallel = True
    habit = Habit.SILENT

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def calls(self, questions: Sequence[Decision]) -> list[Call]: ...

    def clock(self) -> float:
        """Processor time, so that other work on the machine does not count as thinking."""
        return time.thread_time()
