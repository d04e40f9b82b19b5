"""The benchmark's data. Each module's sizes are the usual ones, and are multiplied by the scale.

Everything is about one busy player, "me", who runs a club and its tournaments and plays in them.
"""

from random import Random

from django.db import transaction

from mus_site.benchmark.data import clubs, evenings, history, rooms, tournaments
from mus_site.benchmark.steps import Facts


@transaction.atomic
def make(scale: int, seed: int) -> Facts:
    facts = Facts(seed=seed)
    for part in (history, clubs, evenings, tournaments, rooms):
        part.add(facts, scale, Random(f"{seed} {part.__name__}"))
    return facts
