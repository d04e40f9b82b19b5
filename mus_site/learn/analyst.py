"""Runs long estimates in one low-priority process, so that they take no time from the live tables.

That process imports this module, which therefore needs no Django.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from threading import BoundedSemaphore, Lock, Thread
from typing import ParamSpec, TypeVar

from mus_site.learn import limits

P = ParamSpec("P")
T = TypeVar("T")

#: About half the share of the server. Much less, and a busy machine would starve it.
NICENESS = 3

_places = BoundedSemaphore(limits.ANALYST_QUEUE)
_starting = Lock()


class BusyError(Exception):
    """The work was not done. Asking again later may succeed."""


def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    if not _places.acquire(blocking=False):
        raise BusyError
    try:
        with _starting:
            pool = _pool()
        job = pool.submit(work, *args, **kwargs)
        try:
            return job.result(limits.ANALYST_SECONDS)
        finally:
            job.cancel()
    except BrokenExecutor:
        _pool.cache_clear()
        raise BusyError from None
    except TimeoutError:
        raise BusyError from None
    finally:
        _places.release()


@cache
def _pool() -> ProcessPoolExecutor:
    # Forking a server that has threads and open sockets is not safe.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    """A server that is killed shuts nothing down."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
