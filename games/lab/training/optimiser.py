"""Gradient descent on a `Network`, by Adam."""

import numpy as np

from games.bots.arrays import Floats
from games.bots.network import Network

_MOMENTUM, _MEMORY = 0.9, 0.995


class Optimiser:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._parameters = [*network.weights, *network.biases]
        self._means = [np.zeros_like(parameter) for parameter in self._parameters]
        self._squares = [np.zeros_like(parameter) for parameter in self._parameters]
        self._steps = 0

    def descend(self, activations: list[Floats], slope: Floats, rate: float) -> None:
        """`slope` is the derivative of each row's loss by each output."""
        self._steps += 1
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        found = gradients(self.network, activations, slope)
        for parameter, mean, square, gradient in zip(
            self._parameters, self._means, self._squares, found, strict=True
        ):
            # The offset keeps an unused weight's averages out of the very slow subnormal range.
            gradient += 1e-15
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


def gradients(network: Network, activations: list[Floats], slope: Floats) -> list[Floats]:
    """Of the mean loss: by each layer's weights, then by each layer's biases."""
    slope = (slope / len(slope)).astype(np.float32)
    by_weights: list[Floats] = []
    by_biases: list[Floats] = []
    for depth in reversed(range(len(network.weights))):
        by_weights.insert(0, activations[depth].T @ slope)
        by_biases.insert(0, np.ones(len(slope), np.float32) @ slope)
        if depth:
            slope = slope @ network.weights[depth].T
            slope *= activations[depth] > 0
    return by_weights + by_biases
