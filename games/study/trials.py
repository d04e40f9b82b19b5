"""What some choices came to on the same likely deals: the one estimate behind a hint and a verdict."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.guesses import Guesser, Guesses
from games.bots.hands import LANCE_NUMBER, all_hands
from games.bots.lineup import Lineup
from games.bots.playouts import Choice, play_choices
from games.engine.lances import Phase
from games.engine.view import SeatView
from games.study.chances import lances_won, shown_chances


class Trials:
    """It grows a round of deals at a time. A choice is played out only on the rounds that are asked of it."""

    def __init__(self, view: SeatView, lineup: Lineup, seed: int) -> None:
        self._view, self._lineup, self._seed = view, lineup, seed
        self._rounds: list[Guesses] = []
        #: By choice and round.
        self._results: dict[Choice, list[Floats]] = {}
        #: By deal: a number that its repeats share.
        self._kinds: Ints = np.zeros(0, int)
        #: By deal and lance: whether the pair has the best cards, and the partner its better ones.
        self._won: Flags = np.zeros((0, 4), bool)
        self._partner_leads: Flags = np.zeros((0, 4), bool)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self._view, self._lineup, np.random.default_rng(self._seed))

    def deal(self, count: int) -> None:
        """Adds a round, and counts the lances in it."""
        guesses = self._guesser.guess(count)
        self._rounds.append(guesses)
        order, viewer = all_hands().order[guesses.batch.hands], guesses.batch.actor[0]
        self._partner_leads = np.vstack([self._partner_leads, order[:, viewer - 2] > order[:, viewer]])
        self._won = np.vstack([self._won, lances_won(self._view, guesses)])
        kinds = np.unique(guesses.batch.hands, axis=0, return_inverse=True)[1]
        self._kinds = np.append(self._kinds, len(self._kinds) + kinds)

    def play(self, choices: Sequence[Choice]) -> None:
        """Plays each out on the rounds that it has not met, with the luck that the others had there."""
        for number, guesses in enumerate(self._rounds):
            if due := [one for one in dict.fromkeys(choices) if len(self._results.get(one, ())) == number]:
                luck = np.random.default_rng([self._seed, number, len(guesses.batch)])
                results = play_choices(self._view, due, guesses, luck)
                for choice, result in zip(due, results, strict=True):
                    self._results.setdefault(choice, []).append(result)

    def has_played(self, choice: Choice) -> bool:
        return choice in self._results

    @property
    def deals(self) -> int:
        return len(self._won)

    @property
    def lances(self) -> dict[Phase, float]:
        """The pair's chance in the lance being played, or in each lance during the mus."""
        return shown_chances(self._view, self._won)

    @property
    def partners_share(self) -> float:
        """Of the deals in which the pair wins the lance being played, those in which the partner does."""
        if self._view.envite is None:
            return 0
        lance = LANCE_NUMBER[self._view.phase]
        won = self._won[:, lance]
        return float(self._partner_leads[won, lance].sum() / max(won.sum(), 1))

    def chance(self, choice: Choice) -> float:
        """Of winning the game."""
        return float(np.concatenate(self._results[choice]).mean().clip(0, 1))

    def gain(self, choice: Choice, over: Choice) -> tuple[float, float]:
        """How much more chance of the game it gave on the deals that both met, and the standard error."""
        shared = zip(self._results[choice], self._results[over], strict=False)
        gains = np.concatenate([one - other for one, other in shared])
        # Likely deals come up more than once, and their repeats are not independent.
        spread = np.bincount(self._kinds[: len(gains)], gains - gains.mean())
        return float(gains.mean()), float(np.sqrt(spread @ spread) / len(gains))
