"""Finds the one or two ways in which a player keeps going wrong. docs/developing/coach.md states the rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from math import comb, exp, log, sqrt

from msgspec import Struct

from games.engine.calls import Kind
from games.engine.lances import Phase
from games.study.review import Decision

#: Nothing is said of fewer decisions than this, and older ones than the window are forgotten.
ENOUGH_DECISIONS, WINDOW = 100, 1000
ENOUGH_FAULTS = 4
#: A habit's faults are too many for a player who errs at this rate, or at their own rate in other decisions.
ORDINARY_RATE = 0.1
#: "Too many" is this unlikely by chance. It is small because some twenty habits are tried.
BY_CHANCE = 0.002
MOST_NAMED = 2
#: A trend needs this many occasions in each half, and rates this many standard errors apart.
TREND_OCCASIONS, TREND_ERRORS = 5, 1.645
#: The key that counts every decision.
ALL = "all"


class Lean(StrEnum):
    CUTS = "cuts"
    ASKS_FOR_MUS = "asks_for_mus"
    DISCARDS = "discards"
    BETS = "bets"
    PASSES = "passes"
    ACCEPTS = "accepts"
    REFUSES = "refuses"
    ORDAGOS = "ordagos"


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


class Count(Struct, frozen=True, array_like=True):
    """Stored in this order."""

    #: The decisions in which the fault was possible, those in which it was made, and what they cost.
    occasions: int = 0
    faults: int = 0
    cost: float = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(self.occasions + other.occasions, self.faults + other.faults, self.cost + other.cost)

    @property
    def rate(self) -> float:
        return self.faults / max(self.occasions, 1)


#: By `ALL`, by a `Lean`, or by a `Lean` and its lance, such as "accepts:chica".
Counts = Mapping[str, Count]


class Habit(Struct, frozen=True):
    lean: Lean
    lance: Phase | None
    #: The two halves of its occasions.
    earlier: Count
    lately: Count

    @property
    def whole(self) -> Count:
        return self.earlier + self.lately

    @property
    def trend(self) -> Trend | None:
        """None while either half is too short to compare."""
        sizes, rate = (self.earlier.occasions, self.lately.occasions), self.whole.rate
        if min(sizes) < TREND_OCCASIONS:
            return None
        change = self.lately.rate - self.earlier.rate
        if abs(change) <= TREND_ERRORS * sqrt(rate * (1 - rate) * sum(1 / size for size in sizes)):
            return Trend.UNCLEAR
        return Trend.WORSE if change > 0 else Trend.BETTER


def count(decisions: Iterable[Decision]) -> dict[str, Count]:
    """A call made after a hint says nothing of the player's own habits, and is left out."""
    counts: dict[str, Count] = defaultdict(Count)
    for decision in decisions:
        if not decision.hinted:
            for key, leaned in ((ALL, True), *_possible_faults(decision)):
                faulted = leaned and decision.cost > 0
                counts[key] += Count(1, int(faulted), decision.cost if faulted else 0)
    return dict(counts)


def recent(matches: Iterable[Counts]) -> list[Counts]:
    """Of some matches, newest first, those that fill the window."""
    chosen, decisions = [], 0
    for counts in matches:
        chosen.append(counts)
        if (decisions := decisions + total([counts]).occasions) >= WINDOW:
            break
    return chosen


def total(matches: Iterable[Counts], key: str = ALL) -> Count:
    return sum((counts.get(key, Count()) for counts in matches), Count())


def find(matches: Sequence[Counts]) -> list[Habit]:
    """The costliest first, from matches that are given newest first."""
    everything = total(matches)
    if everything.occasions < ENOUGH_DECISIONS:
        return []
    keys = sorted({key for counts in matches for key in counts} - {ALL})
    found = [_habit(matches, key) for key in keys if _stands_out(total(matches, key), everything)]
    return sorted(found, key=lambda habit: habit.whole.cost, reverse=True)[:MOST_NAMED]


def _possible_faults(decision: Decision) -> Iterator[tuple[str, bool]]:
    """Each way of straying from the coach's call here, and whether the player took it."""
    coach, made, lance = decision.hard.call.kind, decision.made.kind, decision.phase
    if lance is Phase.DESCARTE:
        yield Lean.DISCARDS, True
    elif lance is Phase.MUS:
        yield (Lean.CUTS if coach is Kind.MUS else Lean.ASKS_FOR_MUS), made is not coach
    else:
        if coach is not Kind.ORDAGO:
            yield Lean.ORDAGOS, made is Kind.ORDAGO
        facing = decision.envite is not None and decision.envite.bettor is not None
        decline, bold, timid = (
            (Kind.NO_QUIERO, Lean.ACCEPTS, Lean.REFUSES) if facing else (Kind.PASO, Lean.BETS, Lean.PASSES)
        )
        if not decision.hard.defers:
            lean = bold if coach is decline else timid
            yield f"{lean}:{lance}", (made is decline) != (coach is decline)


def _stands_out(own: Count, everything: Count) -> bool:
    elsewhere = Count(everything.occasions - own.occasions, everything.faults - own.faults)
    rate = max(elsewhere.rate, ORDINARY_RATE)
    if own.faults < ENOUGH_FAULTS or own.rate <= rate:
        return False
    return _chance_of_at_least(own.faults, own.occasions, rate) < BY_CHANCE


def _chance_of_at_least(faults: int, occasions: int, rate: float) -> float:
    """The binomial tail, in logarithms, since a long window's coefficients overflow a float."""
    return sum(
        exp(log(comb(occasions, some)) + some * log(rate) + (occasions - some) * log(1 - rate))
        for some in range(faults, occasions + 1)
    )


def _habit(matches: Sequence[Counts], key: str) -> Habit:
    whole, lately, earlier = total(matches, key), Count(), Count()
    for counts in matches:
        if 2 * lately.occasions < whole.occasions:
            lately += counts.get(key, Count())
        else:
            earlier += counts.get(key, Count())
    lean, _, lance = key.partition(":")
    return Habit(Lean(lean), Phase(lance) if lance else None, earlier, lately)
