"""Which tells a better player from a worse one in a single day: the decision score, or the outcome?"""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise, permutations
from random import Random
from statistics import fmean, stdev

from msgspec import Struct

from games.bots import Level
from games.engine.seats import pair_of
from games.state.dealing import Seeded
from games.study.review import review_hand
from rooms.daily import rehearsal
from rooms.daily.scores import decision_score
from rooms.daily.terms import SEAT

#: The best first.
LEVELS = (Level.HARD, Level.NORMAL, Level.EASY)
PAIRS = tuple(combinations(range(len(LEVELS)), 2))


class Game(Struct, frozen=True):
    score: float
    won: bool
    #: In piedras. An órdago takes its winners to the target.
    margin: int


class Trial(Struct, frozen=True):
    """One day, with a game for each of `LEVELS`."""

    seed: int
    day: int
    games: tuple[Game, ...]


MEASURES: dict[str, Callable[[Game], float]] = {
    "Decision score": lambda game: game.score,
    "Won or lost": lambda game: game.won,
    "Margin in piedras": lambda game: game.margin,
}


def trial(seed: int, day: int) -> Trial:
    dealer = Seeded(f"benchmark {seed} {day}")
    return Trial(seed, day, tuple(_game(dealer, level, Random(f"{seed} {day} {level}")) for level in LEVELS))


def in_order(values: Sequence[float]) -> float:
    """The chance that they rank as they are given, highest first, when ties are broken by lot."""
    rankings = [
        order
        for order in permutations(range(len(values)))
        if all(values[first] >= values[second] for first, second in pairwise(order))
    ]
    return (tuple(range(len(values))) in rankings) / len(rankings)


def ranked_rightly(trials: Sequence[Trial], measure: str, among: Sequence[int] = (0, 1, 2)) -> list[float]:
    """By day. `among` has places in `LEVELS`."""
    return [in_order([MEASURES[measure](one.games[place]) for place in among]) for one in trials]


def lead(trials: Sequence[Trial], measure: str, over: str) -> tuple[float, float]:
    """How much more often it ranks all three rightly, and the half-width of a 95% interval."""
    both = zip(ranked_rightly(trials, measure), ranked_rightly(trials, over), strict=True)
    gains = [one - other for one, other in both]
    return fmean(gains), 1.96 * stdev(gains) / len(gains) ** 0.5 if len(gains) > 1 else 1.0


def _game(dealer: Seeded, level: Level, rng: Random) -> Game:
    hands = rehearsal.hands(dealer, level, rng)
    last, us = hands[-1].hand, pair_of(SEAT)
    ours, theirs = (last.deal.target if pair == last.winner else last.score[pair] for pair in (us, 1 - us))
    return Game(decision_score(review_hand(hand, SEAT) for hand in hands), last.winner == us, ours - theirs)
