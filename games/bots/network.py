"""A small fully connected network, and the two squashing functions that go with it."""

from itertools import pairwise

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats


class Network(Struct, frozen=True):
    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def untrained(cls, widths: tuple[int, ...], rng: np.random.Generator) -> "Network":
        weights = [
            rng.normal(0, (2 / shape[0]) ** 0.5, shape).astype(np.float32) for shape in pairwise(widths)
        ]
        weights[-1] *= 0.02
        return cls([*weights], [np.zeros(width, np.float32) for width in widths[1:]])

    def __call__(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer, and the outputs."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            layers.append(layer if weights is self.weights[-1] else np.maximum(layer, 0, out=layer))
        return layers

    def become_mean_of(self, *others: "Network") -> None:
        """In place, so that an optimiser of this network goes on with the new values."""
        layers = ([*network.weights, *network.biases] for network in (self, *others))
        for own, *theirs in zip(*layers, strict=True):
            own[:] = np.mean(theirs, axis=0)

    def move_towards(self, other: "Network", share: float) -> None:
        """In place, that share of the way."""
        for own, theirs in zip([*self.weights, *self.biases], [*other.weights, *other.biases], strict=True):
            own += share * (theirs - own)

    def copy(self) -> "Network":
        return Network([layer.copy() for layer in self.weights], [layer.copy() for layer in self.biases])


def softmax(scores: Floats, allowed: Flags) -> Floats:
    scores = np.where(allowed, scores, -np.inf)
    chances: Floats = np.exp(scores - scores.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    return chances


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def logit(chance: Floats) -> Floats:
    """Log-odds, kept finite at 0 and 1."""
    return np.log((chance + 0.002) / (1.002 - chance))
