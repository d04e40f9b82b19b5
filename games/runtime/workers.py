"""Runs long calculations in other processes, so that they take no time from the live tables."""

import asyncio
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from threading import BoundedSemaphore
from time import monotonic
from typing import ParamSpec, TypeVar

from games.runtime import processes
from games.runtime.processes import BusyError as BusyError
from games.runtime.processes import WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """A bounded queue for one sort of work. Of those that share a process, an `urgent` one goes first."""

    def __init__(self, process: WorkerProcess, *, places: int, seconds: float, urgent: bool = False) -> None:
        """At most `places` callers wait, for `seconds` each."""
        self._process, self._urgent = process, urgent
        self._places, self._seconds = BoundedSemaphore(places), seconds
        #: Callers of `ask` that have no answer yet.
        self.waiting = 0

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Blocks until the work is done, or raises `BusyError`. Inside a worker, it is done there."""
        if processes.is_inside():
            return work(*args, **kwargs)
        with self._queued(partial(work, *args, **kwargs)) as task:
            return task.result(self._seconds)

    async def ask(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`run`, for the event loop. Work that has not begun is dropped if the caller is cancelled."""
        with self._queued(partial(work, *args, **kwargs)) as task:
            self.waiting += 1
            try:
                return await asyncio.wait_for(asyncio.wrap_future(task), self._seconds)
            finally:
                self.waiting -= 1

    def deadline(self) -> float:
        """When a caller who asks now will give up, by `monotonic`, which a machine's processes share."""
        return monotonic() + self._seconds

    def wake(self) -> None:
        """Starts the process ahead of its work, or keeps it from leaving, without waiting for it."""
        if not self.waiting:
            self._process.submit(os.getpid, urgent=self._urgent)

    @contextmanager
    def _queued(self, work: Callable[[], T]) -> Iterator[Future[T]]:
        if not self._places.acquire(blocking=False):
            raise BusyError
        try:
            task = self._process.submit(work, urgent=self._urgent)
            try:
                yield task
            finally:
                task.cancel()
        except TimeoutError:
            raise BusyError from None
        finally:
            self._places.release()
