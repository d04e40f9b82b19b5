"""What four cards are worth in each lance, and who wins it."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from functools import cache

from msgspec import Struct

from games.engine.cards import RANK, Card


class Phase(StrEnum):
    MUS = "mus"
    DESCARTE = "descarte"
    GRANDE = "grande"
    CHICA = "chica"
    PARES = "pares"
    JUEGO = "juego"
    PUNTO = "punto"
    COUNT = "count"


LANCES = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO, Phase.PUNTO)
JUEGO_MINIMUM = 31
JUEGO_WORST_TO_BEST = (33, 34, 35, 36, 37, 40, 32, 31)


class Pares(IntEnum):
    """Each kind's value is its worth in piedras."""

    NONE = 0
    PAR = 1
    MEDIAS = 2
    DUPLES = 3


class Strength(Struct, frozen=True):
    """Four cards as the rules see them. `ranks` and `paired` run from high to low."""

    ranks: tuple[int, ...]
    pares: Pares
    paired: tuple[int, ...]
    points: int
    #: La real, where a house rule makes it the best 31.
    real: bool = False

    @property
    def has_juego(self) -> bool:
        return self.points >= JUEGO_MINIMUM

    def holds(self, lance: Phase) -> bool:
        """Whether these cards may speak in the lance."""
        if lance is Phase.PARES:
            return self.pares is not Pares.NONE
        return self.has_juego or lance is not Phase.JUEGO

    def worth(self, lance: Phase) -> int:
        """The piedras that these cards add when their pair wins the lance."""
        if lance is Phase.PARES:
            return int(self.pares)
        if lance is Phase.JUEGO and self.has_juego:
            return 3 if self.points == JUEGO_MINIMUM else 2
        return 0

    def key(self, lance: Phase) -> tuple[int, ...]:
        """Orders hands within a lance: the greater key wins."""
        if lance is Phase.GRANDE:
            return self.ranks
        if lance is Phase.CHICA:
            return tuple(-rank for rank in reversed(self.ranks))
        if lance is Phase.PARES:
            return (self.pares, *self.paired)
        if lance is Phase.JUEGO:
            return (JUEGO_WORST_TO_BEST.index(self.points) + self.real if self.has_juego else -1,)
        return (self.points,)


def strength(cards: Iterable[Card], reyes: int) -> Strength:
    """With no house rules. In play, ask the `Variant`."""
    rank = RANK[reyes]
    return strength_of_ranks(tuple(sorted([rank[card] for card in cards], reverse=True)))


@cache
def strength_of_ranks(ranks: tuple[int, ...]) -> Strength:
    """`ranks` must run from high to low."""
    paired = tuple(rank for rank in dict.fromkeys(ranks) for _ in range(ranks.count(rank) // 2))
    if len(paired) == 2:
        pares = Pares.DUPLES
    elif paired:
        pares = Pares.MEDIAS if ranks.count(paired[0]) == 3 else Pares.PAR
    else:
        pares = Pares.NONE
    return Strength(ranks, pares, paired, sum(min(rank, 10) for rank in ranks))


def best_seat(lance: Phase, strengths: Sequence[Strength], order: Iterable[int]) -> int:
    """The seat with the best hand. A tie goes to the first in `order`, which starts at the mano."""
    return max(order, key=lambda seat: strengths[seat].key(lance))
