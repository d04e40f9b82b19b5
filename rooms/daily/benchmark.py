"""Measures whether a day's decision score ranks players by skill, and above those who do not think."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise, permutations
from random import Random
from statistics import fmean, stdev

from msgspec import Struct

from games.bots import Level, hard
from games.bots.levels import strategy_for
from games.engine.seats import pair_of
from games.lab.arena.yardsticks import YARDSTICKS, Yardstick
from games.state.dealing import Seeded
from games.study.review import review_hand
from rooms.daily.scores import decision_score
from rooms.daily.services import simulation
from rooms.daily.terms import SEAT

#: The best first.
LEVELS = (Level.HARD, Level.NORMAL, Level.EASY)
#: Normal, and the arena's yardsticks that must score below it on `YARDSTICK_TARGET` of the days.
YARDSTICK_PLAYERS = (Level.NORMAL, "always-ordago", "passive")
YARDSTICK_TARGET = 0.85
PAIRS = tuple(combinations(range(len(LEVELS)), 2))


class Game(Struct, frozen=True):
    score: float
    won: bool
    #: In piedras. An órdago takes its winners to the target.
    margin: int


class Trial(Struct, frozen=True):
    """One day, with a game for each of its players."""

    seed: int
    day: int
    games: tuple[Game, ...]
    players: tuple[str, ...] = LEVELS


MEASURES: dict[str, Callable[[Game], float]] = {
    "Decision score": lambda game: game.score,
    "Won or lost": lambda game: game.won,
    "Margin in piedras": lambda game: game.margin,
}


def trial(players: tuple[str, ...], seed: int, day: int) -> Trial:
    dealer = Seeded(f"benchmark {seed} {day}", hard_edition=hard.EDITION)
    games = tuple(_game(dealer, name, Random(f"{seed} {day} {name}")) for name in players)
    return Trial(seed, day, games, players)


def below_the_first(trials: Sequence[Trial], place: int) -> float:
    """The share of days on which that player scored less than the first. A tie is not less."""
    return fmean(one.games[place].score < one.games[0].score for one in trials)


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


def _game(dealer: Seeded, name: str, rng: Random) -> Game:
    player = Yardstick(name) if name in YARDSTICKS else strategy_for(Level(name))
    hands = simulation.hands(dealer, player.calls, rng)
    last, us = hands[-1].hand, pair_of(SEAT)
    ours, theirs = (last.deal.target if pair == last.winner else last.score[pair] for pair in (us, 1 - us))
    return Game(decision_score(review_hand(hand, SEAT) for hand in hands), last.winner == us, ours - theirs)
