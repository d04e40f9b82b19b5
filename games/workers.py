"""Runs long calculations in other processes, so that they take no time from the live tables.

Those processes import this module, which therefore needs no Django. Nor may the work that they are given.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from threading import BoundedSemaphore, Lock, Thread
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class BusyError(Exception):
    """The work was not done. Asking again later may succeed."""


class Worker:
    """One process with its own queue. It starts when first needed, and again if it dies."""

    def __init__(
        self, *, places: int, seconds: float, niceness: int, prepare: Callable[[], object] | None = None
    ) -> None:
        """At most `places` callers wait, for `seconds` each. A new process first calls `prepare`."""
        self._places, self._seconds = BoundedSemaphore(places), seconds
        self._settings = niceness, prepare
        self._starting = Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Blocks until the work is done, or raises `BusyError`."""
        if not self._places.acquire(blocking=False):
            raise BusyError
        try:
            job = self._submit(work, *args, **kwargs)
            try:
                return job.result(self._seconds)
            finally:
                job.cancel()
        except (BrokenExecutor, TimeoutError):
            raise BusyError from None
        finally:
            self._places.release()

    def wake(self) -> None:
        """Starts the process ahead of its first work, without waiting for it."""
        if self._pool is None:
            self._submit(os.getpid)

    def _submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._starting:
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(work, *args, **kwargs)
            # Forking a server that has threads and open sockets is not safe.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, initializer=_settle_in, initargs=self._settings)
            return self._pool.submit(work, *args, **kwargs)


def _settle_in(niceness: int, prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_leave_with_the_server, daemon=True).start()
    if prepare:
        prepare()


def _leave_with_the_server() -> None:
    """A server that is killed shuts nothing down."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
