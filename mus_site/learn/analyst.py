"""The learning pages' two workers. Hints have their own, so that none waits behind a review or a drill."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from games.study.advice import prepare
from games.workers import BusyError, Worker
from mus_site.learn import limits

__all__ = ["NICENESS", "BusyError", "P", "T", "hints", "run"]

P = ParamSpec("P")
T = TypeVar("T")

#: About half the share of the server. Much less, and a busy machine would starve it.
NICENESS = 3

hints = Worker(places=limits.HINT_QUEUE, seconds=limits.HINT_SECONDS, niceness=0, prepare=prepare)
_long_work = Worker(places=limits.ANALYST_QUEUE, seconds=limits.ANALYST_SECONDS, niceness=NICENESS)


def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return _long_work.run(work, *args, **kwargs)
