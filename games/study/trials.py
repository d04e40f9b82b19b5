"""What some choices came to on the same likely deals: the one estimate behind a hint and a verdict."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Flags, Floats, Ints
from games.bots.guesses import Guesser
from games.bots.hands import LANCE_NUMBER, all_hands
from games.bots.lineup import Lineup
from games.bots.playouts import Choice, play_choices
from games.engine.lances import Phase
from games.engine.view import SeatView
from games.study.chances import lances_won, shown_chances


class Trials:
    """It grows a round at a time. A choice that is left out of one round stays out of the later ones."""

    def __init__(self, view: SeatView, lineup: Lineup, seed: int) -> None:
        humans = lineup.humans
        self._view, self._humans, self._rng = view, humans, np.random.default_rng(seed)
        self._guesser = Guesser(view, humans, self._rng)
        self._results: dict[Choice, Floats] = {}
        #: By deal played: a number that its repeats share.
        self._kinds: Ints = np.zeros(0, int)
        #: By deal counted and lance: whether the pair has the best cards, and the partner its better ones.
        self._won: Flags = np.zeros((0, 4), bool)
        self._partner_leads: Flags = np.zeros((0, 4), bool)

    def play(self, choices: Sequence[Choice], deals: int, *, counted: int = 0) -> None:
        """The lances are counted over `counted` deals if that is more, since counting costs little."""
        guesses = self._guesser.guess(max(deals, counted))
        order, viewer = all_hands().order[guesses.batch.hands], guesses.batch.actor[0]
        self._partner_leads = np.vstack([self._partner_leads, order[:, viewer - 2] > order[:, viewer]])
        self._won = np.vstack([self._won, lances_won(self._view, guesses)])

        rows = np.arange(deals)
        played = replace(guesses, batch=guesses.batch.take(rows), dealer=guesses.dealer.take(rows))
        results = play_choices(self._view, choices, played, self._humans, self._rng)
        for choice, result in zip(choices, results, strict=True):
            self._results[choice] = np.append(self._results.get(choice, []), result)
        kinds = np.unique(played.batch.hands, axis=0, return_inverse=True)[1]
        self._kinds = np.append(self._kinds, len(self._kinds) + kinds)

    @property
    def choices(self) -> list[Choice]:
        return list(self._results)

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
        return float(self._results[choice].mean())

    def gain(self, choice: Choice, over: Choice) -> tuple[float, float]:
        """How much more chance of the game it gave on the deals that both met, and the standard error."""
        shared = min(len(self._results[choice]), len(self._results[over]))
        gains = self._results[choice][:shared] - self._results[over][:shared]
        # Likely deals come up more than once, and their repeats are not independent.
        spread = np.bincount(self._kinds[:shared], gains - gains.mean())
        return float(gains.mean()), float(np.sqrt(spread @ spread) / shared)
