"""Who sits at a table, so that an estimate can play each seat as what it is."""

from msgspec import Struct

from games.bots.characters import Character
from games.bots.levels import Level
from games.engine.seats import SEATS

#: By seat.
Characters = tuple[Character | None, ...]
NO_CHARACTERS: Characters = (None,) * len(SEATS)


class Lineup(Struct, frozen=True):
    #: Of the computers.
    level: Level = Level.HARD
    #: The seats that people are playing.
    humans: frozenset[int] = frozenset()
    characters: Characters = NO_CHARACTERS


ALL_HARD = Lineup()
