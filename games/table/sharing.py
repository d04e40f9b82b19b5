"""A cache of a function's latest result. A table's viewers are updated in turn, so the first fills it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


def once_for_all(function: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """As `lru_cache(1)`, without hashing a whole table. Nobody may change the result."""
    latest: tuple[tuple[*Arguments], T] | None = None

    @wraps(function)
    def shared(*arguments: *Arguments) -> T:
        nonlocal latest
        # Read once, since views use it from other threads.
        known = latest
        if known is None or known[0] != arguments:
            latest = known = (arguments, function(*arguments))
        return known[1]

    return shared
