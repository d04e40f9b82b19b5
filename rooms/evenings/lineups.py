"""Who plays a round, and with whom. Pure functions on members' ids."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from random import Random

AT_A_TABLE = 4
#: Having the same partner again is as bad as this difference between two pairs' summed ratings.
_SAME_PARTNER = 60
_TRIES = 200

#: By seat, so partners are two apart.
Four = tuple[int, int, int, int]


def in_order_of_play(
    people: Sequence[int], played: Mapping[int, Sequence[bool]], chance: Random
) -> list[int]:
    """Whoever has gone longest without sitting out comes last. `played` has each one's rounds so far."""

    def had(person: int) -> tuple[int, int]:
        rounds = played.get(person, ())
        return len(list(takewhile(bool, reversed(rounds)))), sum(rounds)

    return sorted(chance.sample(people, len(people)), key=had)


def make_tables(
    people: Sequence[int], ratings: Mapping[int, int], partnered: Counter[frozenset[int]], chance: Random
) -> list[Four]:
    """The best of many draws. Without ratings that is any draw which repeats the fewest partners."""

    def cost(four: Four) -> int:
        pairs = four[::2], four[1::2]
        ours, theirs = (sum(ratings.get(one, 0) for one in pair) for pair in pairs)
        return abs(ours - theirs) + _SAME_PARTNER * sum(partnered[frozenset(pair)] for pair in pairs)

    def draw() -> list[Four]:
        drawn = iter(chance.sample(people, len(people)))
        return [
            min((a, b, c, d), (a, c, b, d), (a, b, d, c), key=cost)
            for a, b, c, d in zip(drawn, drawn, drawn, drawn, strict=True)
        ]

    # A large club gets fewer draws, which take no longer in all.
    draws = (draw() for _try in range(max(1, _TRIES * 2 * AT_A_TABLE // len(people))))
    return min(draws, key=lambda tables: sum(map(cost, tables)))
