"""All that tables disagree on about cards and bets. To add a rule, see docs/developing/architecture.md."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import CABALLO, RANK, REY, SOTA, Card, Cards, sort_cards
from games.engine.lances import Phase, Strength, strength_of_ranks


class HouseRule(StrEnum):
    """The values are the keys of a hand record."""

    REAL = "real"
    REAL_SOTA = "real_sota"
    EXTRA_DEJE = "extra_deje"


HouseRules = frozenset[HouseRule]
NO_HOUSE_RULES: HouseRules = frozenset()


class Variant(Struct, frozen=True, cache_hash=True):
    reyes: int = 8
    house_rules: HouseRules = NO_HOUSE_RULES

    @classmethod
    def of(cls, variant: "Variant | int") -> "Variant":
        """A bare number of reyes has no house rules."""
        return variant if isinstance(variant, Variant) else cls(variant)

    @property
    def rules_in_force(self) -> list[HouseRule]:
        """Without one that another makes idle."""
        idle = HouseRule.REAL_SOTA if HouseRule.REAL in self.house_rules else None
        return [rule for rule in HouseRule if rule in self.house_rules and rule is not idle]

    def sorted(self, cards: Iterable[Card]) -> Cards:
        return sort_cards(cards, self.reyes)

    def strength(self, cards: Iterable[Card]) -> Strength:
        rank = RANK[self.reyes]
        return self.strength_of_ranks(tuple(sorted([rank[card] for card in cards], reverse=True)))

    def strength_of_ranks(self, ranks: tuple[int, ...]) -> Strength:
        """`ranks` must run from high to low."""
        return _with_house_rules(ranks, self.house_rules) if self.house_rules else strength_of_ranks(ranks)

    def deje(self, lance: Phase, standing: int) -> int:
        """What refusing a bet pays. `standing` is the stake that it raised, or 0 for an opening bet."""
        if standing and HouseRule.EXTRA_DEJE in self.house_rules and lance not in (Phase.GRANDE, Phase.CHICA):
            return standing + 1
        return standing or 1


STANDARD = Variant()


@cache
def _with_house_rules(ranks: tuple[int, ...], house_rules: HouseRules) -> Strength:
    figures = {HouseRule.REAL: (SOTA, CABALLO, REY), HouseRule.REAL_SOTA: (SOTA,)}
    real = ranks[1:] == (7, 7, 7) and any(ranks[0] in figures.get(rule, ()) for rule in house_rules)
    return replace(strength_of_ranks(ranks), real=real)
