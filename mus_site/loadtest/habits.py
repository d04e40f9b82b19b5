"""How the load test's people play: blind to their cards, but with calls in about the usual proportions."""

from collections.abc import Sequence
from random import Random

_WEIGHTS = {"mus": 3.0, "paso": 3.0, "envido": 0.5, "quiero": 2.0, "no_quiero": 2.0, "ordago": 0.03}


def pick(offered: Sequence[str], cards: Sequence[str], rng: Random) -> str:
    """One of the calls that a seat's buttons offer."""
    [call] = rng.choices(offered, [_WEIGHTS.get(call.split()[0], 1.0) for call in offered])
    return " ".join([call, *rng.sample(cards, rng.randint(1, 4))]) if call == "descarte" else call
