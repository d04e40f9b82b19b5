"""Hard: a network trained by self-play. `mus train` rebuilds its data file."""

from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.features import features
from games.bots.moves import Move, pick
from games.bots.network import Network, sigmoid, softmax
from games.bots.situation import Situation

#: Raise it before training weights that will be shipped. A daily game keeps the edition that it began with.
EDITION = 2

#: Training keeps every move alive in order to explore. A move rarer than this is only that.
_RAREST_MOVE = 0.04


class Policy(Struct, frozen=True):
    """The network has an output for each move, then one for each lance."""

    network: Network

    def chances(self, seen: Situation, allowed: Flags) -> Floats:
        """How often it makes each move."""
        return softmax(self._outputs(seen)[:, : len(Move)], allowed)

    def lance_chances(self, seen: Situation) -> Floats:
        """By lance: the chance that the actor's pair has the best cards, given the calls so far."""
        return sigmoid(self._outputs(seen)[:, len(Move) :])

    def played_chances(self, seen: Situation, allowed: Flags) -> Floats:
        """As `chances`, without the moves that it never makes outside training."""
        chances: Floats = np.maximum(self.chances(seen, allowed) - _RAREST_MOVE, 0)
        chances /= chances.sum(1, keepdims=True)
        return chances

    def decide(self, seen: Situation, allowed: Flags, dice: Floats) -> Ints:
        return pick(self.played_chances(seen, allowed), dice[:, 0])

    def _outputs(self, seen: Situation) -> Floats:
        return self.network(features(seen))


class Trained(Struct, frozen=True):
    policy: Policy
    #: By deck, the piedras that the mano's pair needs and those that its rivals need: its chance.
    game_chances: Floats

    def save(self, path: Path) -> None:
        network = self.policy.network
        layers = [layer.astype(np.float16) for layer in (*network.weights, *network.biases)]
        with path.open("wb") as file:
            np.savez_compressed(file, self.game_chances.astype(np.float32), *layers)

    @classmethod
    def load(cls, path: Path) -> "Trained":
        with np.load(path) as file:
            game_chances, *layers = (file[name].astype(np.float32) for name in file.files)
        depth = len(layers) // 2
        return cls(Policy(Network(layers[:depth], layers[depth:])), game_chances)


def data_file(edition: int = EDITION) -> Path:
    return Path(__file__).with_name(f"hard-{edition}.npz")


@cache
def trained(edition: int = EDITION) -> Trained:
    return Trained.load(data_file(edition))


def decide(seen: Situation, allowed: Flags, dice: Floats) -> Ints:
    return trained().policy.decide(seen, allowed, dice)
