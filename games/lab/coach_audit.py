"""Follows every hint through the arena's games, to see whether the advice wins and its figure is true."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean
from time import process_time

import numpy as np
from msgspec import Struct

from games.bots import Level
from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.bots.strategy import Decision
from games.engine.calls import Kind
from games.engine.match import Rules
from games.lab.arena.game import Game
from games.lab.arena.player import Player
from games.lab.arena.roster import built_in
from games.lab.coach_player import Pupil, as_hinted, as_normal
from games.study.advice import advise
from games.study.convention import is_early

#: The share of games to win at each level. Against a yardstick, it is what Normal wins in the same seat.
TARGETS: dict[str, float] = {Level.EASY: 0.65, Level.NORMAL: 0.6, Level.HARD: 0.48}
TABLES = (*TARGETS, "honest", "always-envido", "always-ordago")
#: One hint in this many is made whole, with its figures, and timed. The others need only their call.
_WHOLE_EVERY = 5


class Followed(Struct):
    """One game."""

    won: bool = False
    hints: int = 0
    #: Hints in a lance with both pairs over 10 from the target, and the órdagos among them.
    early: int = 0
    early_ordagos: int = 0
    #: Of the whole hints: "To win the game", and the processor time.
    chances: list[float] = []
    seconds: list[float] = []


class Fifth(Struct, frozen=True):
    #: From 0, for chances under 20%.
    number: int
    hints: int
    shown: float
    won: float
    #: The standard error of the gap. The hints of one deal's two games are one observation.
    error: float


def follow_hints(rivals: str, rules: Rules, seed: int, number: int) -> Followed:
    """The game of that number in `mus arena coach RIVALS`."""
    followed = Followed()

    def answer(question: Decision, lineup: Lineup) -> Choice:
        view, began = question.view, process_time()
        if (followed.hints + number) % _WHOLE_EVERY:
            choice = as_hinted(question, lineup)
        else:
            advice = advise(view, lineup)
            choice = Choice(advice.call, advice.defers)
            followed.seconds.append(process_time() - began)
            followed.chances += [] if advice.chance is None else [advice.chance]
        followed.hints += 1
        if view.envite and is_early(view):
            followed.early += 1
            followed.early_ordagos += choice.call.kind is Kind.ORDAGO
        return choice

    followed.won = _wins(Pupil(rivals, answer), rivals, Game(rules, seed, number))
    return followed


def normal_wins(rivals: str, rules: Rules, seed: int, number: int) -> bool:
    """The same game, with Normal in the coach's seat."""
    return _wins(Pupil(rivals, as_normal), rivals, Game(rules, seed, number))


def fifths(games: Sequence[Followed]) -> list[Fifth]:
    """What was shown beside what then happened. `games` are in the arena's order."""
    rows = [(number // 2, chance, game.won) for number, game in enumerate(games) for chance in game.chances]
    found = []
    for fifth in range(5):
        if within := [row for row in rows if min(int(5 * row[1]), 4) == fifth]:
            deals, shown, won = map(np.array, zip(*within, strict=True))
            spread = np.bincount(deals, won - shown - fmean(won - shown))
            found.append(
                Fifth(fifth, len(within), fmean(shown), fmean(won), sqrt(spread @ spread) / len(within))
            )
    return found


def _wins(pupil: Player, rivals: str, game: Game) -> bool:
    with suppress(StopIteration):
        others, script = built_in(rivals), game.play()
        question = next(script)
        while True:
            question = script.send((pupil if game.is_a(question.seat) else others).calls([question])[0])
    return game.a_won
