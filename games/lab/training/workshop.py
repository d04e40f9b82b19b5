"""One process's share of Hard's training, with tables, rivals and a critic of its own."""

import numpy as np

from games.lab.training.experience import by_style, play_round, untrained_networks
from games.lab.training.league import NO_VETERAN, League, Match, Role
from games.lab.training.learner import Learner
from games.lab.training.restraint import Restraint
from games.lab.training.seatings import new_match
from games.lab.training.syllabus import lesson_for, restarts

#: How far the magnet follows Hard in a round.
_MAGNET_PACE = 0.01


class Workshop:
    def __init__(self, seed: int, number: int, tables: int) -> None:
        self._number, self._rng = number, np.random.default_rng([seed, number])
        self._veterans = 0
        self._league = League(tables, self._new_match, self._rng)
        self.networks = untrained_networks(self._league, np.random.default_rng(seed))
        self.sober, self._bold = self.networks.policies
        #: A slow moving average of Hard's weights. Hard is pulled towards it, and it is what is shipped.
        self.magnet = self.sober.copy()
        self._learner = Learner(self.networks, self._rng, self.magnet)
        self._restraint = Restraint(len(self.sober.weights[0]), self._rng)

    def practise(self, number: int, rounds: int) -> "Workshop":
        """Returns itself, since the work may be done on a copy in another process."""
        self.magnet.move_towards(self.sober, max(_MAGNET_PACE, min(1, 8 / (number + 1))))
        if restarts(number, rounds, self._number):
            self.networks.veterans.append(self._bold.copy())
            self._veterans += 1
            self._bold.become_mean_of(self.sober)
        bullied = (self._league.roles == Role.BOLD).any(1) | (self._league.veteran != NO_VETERAN)
        played = play_round(self._league, self.networks, by_style(self._rng), self._rng)
        self._restraint.learn(played, bullied)
        tolls = self._restraint.prices(played, bullied)
        self._learner.learn(played, lesson_for(number, rounds, self._number), tolls)
        return self

    def _new_match(self, rng: np.random.Generator) -> Match:
        return new_match(rng, self._veterans)
