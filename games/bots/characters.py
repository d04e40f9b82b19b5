"""The six characters who have a style of their own, as changes to Easy's and Normal's thresholds."""

from collections.abc import Callable, Mapping
from enum import IntEnum

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.hands import CHICA
from games.bots.situation import Situation
from games.bots.styles import Style, styled_moves


class Character(IntEnum):
    """The value is the number of its face."""

    MIREN = 0
    PATXI = 1
    AMAIA = 2
    KOLDO = 3
    CARMEN = 4
    JULEN = 5


def _always(seen: Situation) -> Flags:
    return np.ones(len(seen.hand), bool)


def _opening_chica(seen: Situation) -> Flags:
    opening: Flags = (seen.deje == 0) & (seen.stage == CHICA)
    return opening


class Quirk(Struct, frozen=True):
    """What a character changes in its level's `Style`. Some changes only pay for the others."""

    easy: Mapping[str, float]
    normal: Mapping[str, float]
    #: The decisions in which it shows.
    when: Callable[[Situation], Flags] = _always
    #: Whether it then bets and accepts as the underdog, which Easy otherwise never does.
    dares: bool = False
    #: Whether it may cut on a poor hand, which no level otherwise does.
    hasty: bool = False


QUIRKS = {
    Character.MIREN: Quirk(
        {"bet": 0.85, "caution": 0.15, "blur": 1}, {"bet": 0.8, "bluff": 0, "caution": 0.1}
    ),
    Character.PATXI: Quirk({"bluff": 0.3, "blur": 1.2, "cut": 11}, {"bluff": 0.45}, dares=True),
    Character.AMAIA: Quirk({"bet": 0.28, "blur": 1}, {"bet": 0.3}, _opening_chica, dares=True),
    Character.KOLDO: Quirk(
        {"cut": 8.3, "bet": 0.56, "raise_": 0.78, "caution": -0.1}, {"cut": 7, "caution": -0.01}, hasty=True
    ),
    Character.CARMEN: Quirk(
        {"heavy": 0.55, "bet": 0.56, "raise_": 0.76, "blur": 2.3},
        {"heavy": 0.52, "bluff": 0.05, "bet": 0.6, "cut": 9},
    ),
    Character.JULEN: Quirk(
        {"caution": -0.1, "blur": 1.2, "cut": 10.5}, {"caution": -0.08, "cut": 8.9, "ordago": 0.9}, dares=True
    ),
}


class Quirky(Struct, frozen=True):
    usual: Style
    changed: Style
    when: Callable[[Situation], Flags]

    def decide(self, seen: Situation, allowed: Flags, dice: Floats) -> Ints:
        return styled_moves(seen, np.where(self.when(seen)[:, None], self.changed, self.usual), allowed, dice)


def character_of(face: int) -> Character | None:
    return Character(face) if face < len(Character) else None
