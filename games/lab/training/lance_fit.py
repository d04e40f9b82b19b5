"""Training's last step: fits the lance outputs to Hard's games against itself.

Until then they describe the whole league, whose wild players' bets mean less than Hard's.
"""

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.features import features
from games.bots.hard import Policy
from games.bots.moves import Move
from games.bots.network import sigmoid
from games.bots.simulator import play_out, showdown
from games.bots.situation import situation_of
from games.bots.strategy import Strategy
from games.lab.training.league import League

_HANDS = 12
_NEWTON_STEPS = 4
#: The lance being played is the one that a review asks about.
_CURRENT_WEIGHT = 4


def fit_lances(policy: Policy, league: League, rng: np.random.Generator) -> None:
    """Changes the last layer in place, and no move with it."""
    samples: list[tuple[Floats, Flags, Ints]] = []

    def choose(batch: Batch, rows: Ints) -> Ints:
        seen = situation_of(batch)
        won = showdown(batch.hands).won_by(batch.actor % 2)
        samples.append((policy.network.activations(features(seen))[-2], won, batch.stage.copy()))
        return Strategy(policy.decide).moves(seen, rng)

    for _ in range(_HANDS):
        league.advance(play_out(*league.deal(), choose))
    hidden, won, stage = map(np.concatenate, zip(*samples, strict=True))
    inputs = np.hstack([hidden, np.ones((len(hidden), 1), np.float32)])
    weights, biases = policy.network.weights[-1], policy.network.biases[-1]
    for lance in range(MUS_STAGE):
        output = len(Move) + lance
        start = np.append(weights[:, output], biases[output])
        fitted = _logistic(inputs, won[:, lance], np.where(stage == lance, _CURRENT_WEIGHT, 1), start)
        weights[:, output], biases[output] = fitted[:-1], fitted[-1]


def _logistic(inputs: Floats, happened: Flags, importance: Ints, start: Floats) -> Floats:
    """Newton's method, damped so that a unit that is hardly ever active stays where it was."""
    fitted, damping = start.copy(), 20 * np.eye(len(start))
    for _ in range(_NEWTON_STEPS):
        chance = sigmoid(inputs @ fitted)
        spread = (importance * chance * (1 - chance)).astype(np.float32)
        misses = (importance * (happened - chance)).astype(np.float32)
        fitted += np.linalg.solve((inputs.T * spread) @ inputs + damping, misses @ inputs)
    return fitted
