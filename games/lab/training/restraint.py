"""Keeps Hard from ending most games by órdago, which left alone it would.

An órdago pays a toll for what it adds to the chance that the hand ends in an accepted one. So one that will
be refused is cheap, and so is one that would come anyway. Answering is free, or Hard would be easy to bluff.
Against a rival that pays no toll Hard pays less, and so learns to hit back at one that it sees is bullying.
"""

import numpy as np

from games.bots.arrays import Flags, Floats
from games.bots.moves import Move
from games.bots.network import Network, sigmoid
from games.bots.variants import DECK_OF
from games.engine.match import REYES
from games.lab.training.experience import Round
from games.lab.training.league import Role
from games.lab.training.optimiser import Optimiser

#: The toll moves until Hard ends this share of its games against itself by an accepted órdago.
_ORDAGO_ENDINGS = 0.338
#: These are in chance of the game.
_FIRST_TOLL, _TOLL_STEP = 0.1, 0.005
#: Whether or not an órdago is accepted, so that it stays an event.
_TOLL_FOR_SAYING = 0.006
_ENVIDO_10_TOLL = 0.001
#: The share of the toll that is paid against a bully.
_SHARE_WHEN_BULLIED = 0.15
_STEPS, _ROWS_PER_STEP, _RATE = 8, 768, 2e-3


class Restraint:
    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self._rng, self._tolls = rng, np.full(len(REYES), _FIRST_TOLL)
        #: By move, in log-odds: the chance of that ending.
        self._forecast = Optimiser(Network.untrained((inputs, 48, len(Move)), rng))

    def learn(self, played: Round, bullied: Flags) -> None:
        """`bullied` is by table."""
        alone, ended = (played.company.roles == Role.SOBER).all(1), played.finished.need.min(1) <= 0
        by_ordago, deck = played.finished.ordago & ended, DECK_OF[played.company.variant[alone & ended]]
        excess = np.bincount(deck, by_ordago[alone & ended] - _ORDAGO_ENDINGS, len(REYES))
        games = np.bincount(deck, minlength=len(REYES)).clip(1)
        self._tolls = np.maximum(0, self._tolls + _TOLL_STEP * excess / games)

        decisions = played.decisions
        rows = self._rng.permutation(np.flatnonzero(~bullied[decisions.table]))
        # Órdagos are rare, and are what the forecast is for.
        rows = rows[np.argsort(decisions.move[rows] != Move.ORDAGO, kind="stable")][: _STEPS * _ROWS_PER_STEP]
        for part in filter(len, (rows[step::_STEPS] for step in range(_STEPS))):
            layers = self._forecast.network.activations(decisions.inputs[part])
            made, slope = (np.arange(len(part)), decisions.move[part]), np.zeros_like(layers[-1])
            slope[made] = sigmoid(layers[-1][made]) - by_ordago[decisions.table[part]]
            self._forecast.descend(layers, slope, _RATE)

    def prices(self, played: Round, bullied: Flags) -> Floats:
        """By decision and move."""
        decisions = played.decisions
        prices = np.zeros(decisions.allowed.shape, np.float32)
        rows = np.flatnonzero((decisions.role == Role.SOBER) & decisions.allowed[:, Move.ENVIDO_2 :].any(1))
        tolls = self._tolls[DECK_OF[played.company.variant]] * np.where(bullied, _SHARE_WHEN_BULLIED, 1)
        ending = sigmoid(self._forecast.network(decisions.inputs[rows]))
        others = decisions.chances[rows, : Move.ORDAGO] + 1e-6
        otherwise = (ending[:, : Move.ORDAGO] * others).sum(1) / others.sum(1)
        added = np.maximum(ending[:, Move.ORDAGO] - otherwise, 0)
        prices[rows, Move.ORDAGO] = tolls[decisions.table[rows]] * added
        prices[:, Move.ENVIDO_10] += _ENVIDO_10_TOLL
        prices[:, Move.ORDAGO] += _TOLL_FOR_SAYING
        # A veiled órdago is no way round the toll.
        return np.maximum(prices, prices[:, Move.ORDAGO :] * decisions.veiled_ordagos)
