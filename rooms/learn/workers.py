"""The learning pages' workers. There are three, so that nothing quick waits behind something slow."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from games.runtime import worker_views
from games.runtime.workers import BusyError, Worker
from games.study.advice import prepare
from rooms.learn import limits

__all__ = ["NICENESS", "BusyError", "P", "T", "hints", "long_work", "pages", "run"]

P = ParamSpec("P")
T = TypeVar("T")

#: About half the share of the server. Much less, and a busy machine would starve it.
NICENESS = 3


def _prepare_for_hints() -> None:
    worker_views.prepare()
    prepare()


hints = Worker(
    places=limits.HINT_QUEUE, seconds=limits.HINT_SECONDS, niceness=NICENESS, prepare=_prepare_for_hints
)
pages = Worker(
    places=limits.PAGE_QUEUE, seconds=limits.PAGE_SECONDS, niceness=NICENESS, prepare=worker_views.prepare
)
long_work = Worker(places=limits.ANALYST_QUEUE, seconds=limits.ANALYST_SECONDS, niceness=NICENESS)


def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return long_work.run(work, *args, **kwargs)
