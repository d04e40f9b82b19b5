"""Runs long calculations in other processes, so that they take no time from the live tables.

Those processes import this module before they have Django's apps. Work that needs them calls `set_up_django`.
"""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from threading import BoundedSemaphore, Lock, Thread
from time import monotonic
from typing import ParamSpec, TypeVar

import django
from django.conf import settings

P = ParamSpec("P")
T = TypeVar("T")

_in_a_worker = False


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
        #: Callers of `ask` that have no answer yet.
        self.waiting = 0

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Blocks until the work is done, or raises `BusyError`. Inside a worker, it is done there."""
        if _in_a_worker:
            return work(*args, **kwargs)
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

    async def ask(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`run`, for the event loop. Work that has not begun is dropped if the caller is cancelled."""
        if not self._places.acquire(blocking=False):
            raise BusyError
        self.waiting += 1
        try:
            if self._pool is None:
                await asyncio.to_thread(self.wake)
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(self._submit(work, *args, **kwargs))
        except (BrokenExecutor, TimeoutError):
            raise BusyError from None
        finally:
            self.waiting -= 1
            self._places.release()

    def deadline(self) -> float:
        """When a caller who asks now will give up, by `monotonic`, which a machine's processes share."""
        return monotonic() + self._seconds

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


def stop_all() -> None:
    """Or the server's exit would wait for their work. That is done in transactions, so nothing is lost."""
    for process in multiprocessing.active_children():
        process.terminate()


@cache
def set_up_django() -> None:
    # A worker does one thing at a time, and is often idle, so it keeps no pool of connections.
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
    django.setup()


def _settle_in(niceness: int, prepare: Callable[[], object] | None) -> None:
    global _in_a_worker
    _in_a_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_the_server, daemon=True).start()
    if prepare:
        prepare()
    # Only now, or on a busy machine the first caller's time would run out while it starts.
    if hasattr(os, "nice"):
        os.nice(niceness)


def _leave_with_the_server() -> None:
    """A server that is killed shuts nothing down."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
