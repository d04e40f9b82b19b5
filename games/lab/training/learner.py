"""Policy gradient over all moves at once, pulled towards plain play.

The pull is what makes self-play settle on a mixed strategy instead of going round in circles.
"""

import numpy as np
from msgspec import Struct

from games.bots.arrays import Floats
from games.bots.moves import Move
from games.bots.network import Network, sigmoid, softmax
from games.lab.training.customs import slope_to_floors
from games.lab.training.experience import Decisions, Networks, Round
from games.lab.training.league import Role
from games.lab.training.optimiser import Optimiser
from games.lab.training.values import CRITIC_SCALE, chance_between_hands, move_values, score_inputs

_ROWS_PER_STEP = 1024
#: The weight of guessing who wins each lance, beside that of choosing well.
_LANCE_WEIGHT = 0.004


class Lesson(Struct, frozen=True):
    rate: float
    #: In chance of the game: the pull towards plain play.
    pull: float
    moves_policy: bool = True
    #: The sober network's steps, as a share of `rate`.
    sober_pace: float = 1
    #: For a bold seat: its own pull, if it has one, and by move what it is paid to make it.
    bold_pull: float | None = None
    bounties: Floats | float = 0
    #: For a sober seat: the pulls towards the customs, and towards the magnet.
    custom_pull: float = 0
    magnet_pull: float = 0

    def terms_for(self, role: Role) -> tuple[float, float]:
        """The rate and the pull."""
        if role is Role.SOBER:
            return self.rate * self.sober_pace, self.pull
        return self.rate, self.pull if self.bold_pull is None else self.bold_pull


class Learner:
    def __init__(self, networks: Networks, rng: np.random.Generator, magnet: Network | None = None) -> None:
        self._rng, self._magnet = rng, magnet
        self._policies = [Optimiser(policy) for policy in networks.policies]
        self._critic = Optimiser(networks.critic)
        self._judge = Optimiser(networks.judge)

    def learn(self, played: Round, lesson: Lesson, tolls: Floats | float = 0) -> None:
        """`tolls` is by decision and move, and only sober seats pay them."""
        prices = np.zeros_like(played.decisions.values)
        prices += np.where(played.decisions.role[:, None] == Role.SOBER, tolls, -lesson.bounties)
        # Lopsided games count for more, or it would play carelessly whenever little seemed at stake.
        weights = 1 / np.maximum(2 * np.sqrt(played.before * (1 - played.before)), 0.25)
        parts = []
        for role in (Role.SOBER, Role.BOLD):
            rows = self._rng.permutation(np.flatnonzero(played.decisions.role == role))
            parts += np.array_split(rows, 1 + len(rows) // _ROWS_PER_STEP) if len(rows) else []
        for part in self._rng.permutation(len(parts)):
            some = played.decisions.take(parts[part])
            if lesson.moves_policy:
                self._teach_policy(some, weights[some.table], lesson, prices[parts[part]])
            self._teach_critic(some, 2 * lesson.rate)
        for _ in range(2):
            self._teach_judge(played, 4 * lesson.rate)

    def _teach_policy(self, some: Decisions, weights: Floats, lesson: Lesson, prices: Floats) -> None:
        role = Role(some.role[0])
        rate, pull = lesson.terms_for(role)
        layers = self._policies[role].network.activations(some.inputs)
        scores, lances = np.split(layers[-1], [len(Move)], axis=1)
        chances, made = softmax(scores, some.allowed), (np.arange(len(scores)), some.move)
        costs = pull * (scores - some.leanings) + prices - weights[:, None] * some.values
        if self._magnet and role is Role.SOBER:
            costs += lesson.magnet_pull * (scores - self._magnet(some.inputs)[:, : len(Move)])
        slope = chances * (costs - (chances * costs).sum(1, keepdims=True))
        # What really followed the move made corrects the critic, whose errors so cancel on average.
        drift = np.minimum(chances[made] / some.chances[made], 2)
        slope[made] -= drift * weights * (some.outcome - some.values[made])
        slope -= chances * slope.sum(1, keepdims=True)
        if role is Role.SOBER:
            slope += lesson.custom_pull * slope_to_floors(some.floors, scores, some.allowed)
        misjudged = _LANCE_WEIGHT * (sigmoid(lances) - some.lances_won)
        self._policies[role].descend(layers, np.concatenate([slope, misjudged], axis=1), rate)

    def _teach_critic(self, some: Decisions, rate: float) -> None:
        layers = self._critic.network.activations(np.concatenate([some.inputs, some.secrets], axis=1))
        made, slope = (np.arange(len(some.move)), some.move), np.zeros_like(layers[-1])
        slope[made] = slope[:, -1] = CRITIC_SCALE * (
            move_values(layers[-1], some.guesses)[made] - some.outcome
        )
        self._critic.descend(layers, slope, rate)

    def _teach_judge(self, played: Round, rate: float) -> None:
        judge = self._judge.network
        error = chance_between_hands(judge, played.need, played.company) - played.after
        self._judge.descend(
            judge.activations(score_inputs(played.need, played.company)), error[:, None], rate
        )
