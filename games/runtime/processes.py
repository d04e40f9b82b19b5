"""The processes that workers run in. Each starts when there is work, and leaves when there has been none.

On Linux they are forked from one process that has run `PRELOAD` and nothing else. So they share its memory,
and start in a few milliseconds. That one leaves with the last of them.
"""

import logging
import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Condition, Event, Lock, Thread
from typing import Any, TypeVar

from games.runtime import heap

logger = logging.getLogger(__name__)

T = TypeVar("T")
Task = tuple[Callable[[], Any], Future[Any]]

PRELOAD = "games.runtime.preload"
#: About half the share of the server. Much less, and a busy machine would starve it.
NICENESS = 3
IDLE_SECONDS = 300
#: A task that runs for longer is taken to be stuck. Its process is killed, so that the queue moves again.
STUCK_SECONDS = 600
#: After so long without a task, a process gives back the memory that its last ones used.
LULL_SECONDS = 0.2
#: After so many urgent tasks in a row another has its turn, so that a rush of them starves nobody.
URGENT_IN_A_ROW = 3

_starting, _stopped, _inside = Lock(), Event(), Event()
_at_work = set[BaseProcess]()


class BusyError(Exception):
    """The work was not done. Asking again later may succeed."""


class WorkerProcess:
    """Does one task at a time. A thread of the server's hands them over, and lives as long as the process."""

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._urgent, self._ordinary = deque[Task](), deque[Task]()
        self._urgent_in_a_row = 0
        self._news = Condition()
        self._is_served = False

    def submit(self, work: Callable[[], T], *, urgent: bool) -> Future[T]:
        """Never blocks. Until it begins, cancelling the future drops the task."""
        task = work, Future[T]()
        with self._news:
            if not self._is_served:
                Thread(target=self._serve, name="worker", daemon=True).start()
                self._is_served = True
            (self._urgent if urgent else self._ordinary).append(task)
            self._news.notify()
        return task[1]

    def _serve(self) -> None:
        child = _Child()
        while task := self._next():
            work, future = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(child.do(work))
                except Exception as error:
                    future.set_exception(error)
            # Or the last answer, which may be a whole export, would be kept while this waits.
            del task, work, future
        child.dismiss()
        _stop_idle_fork_server()

    def _next(self) -> Task | None:
        with self._news:
            if not self._news.wait_for(lambda: self._urgent or self._ordinary, self._idle_seconds):
                self._is_served = False
                return None
            if self._ordinary and (not self._urgent or self._urgent_in_a_row >= URGENT_IN_A_ROW):
                self._urgent_in_a_row = 0
                return self._ordinary.popleft()
            self._urgent_in_a_row = self._urgent_in_a_row + 1 if self._ordinary else 0
            return self._urgent.popleft()


class _Child:
    """The server's end of a process, which is started again if it has died."""

    _running: tuple[BaseProcess, Connection] | None = None

    def do(self, work: Callable[[], T]) -> T:
        result: T
        try:
            process, pipe = self._started()
            pipe.send(work)
            if not pipe.poll(STUCK_SECONDS):
                logger.error("A worker's task ran for over %d seconds, and was stopped", STUCK_SECONDS)
                process.kill()
                self.dismiss()
                raise BusyError
            result, error = pipe.recv()
        except (EOFError, OSError) as failure:
            self.dismiss()
            if not _stopped.is_set():
                logger.warning("A worker's process died or could not start (%r). Is memory short?", failure)
            raise BusyError from failure
        if error:
            raise error
        return result

    def dismiss(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            pipe.close()
            process.join()
            _at_work.discard(process)

    def _started(self) -> tuple[BaseProcess, Connection]:
        if self._running and not self._running[0].is_alive():
            self.dismiss()
        self._running = self._running or _start()
        return self._running


def is_inside() -> bool:
    return _inside.is_set()


def stop_all() -> None:
    """Or the server's exit would wait for their work. That is done in transactions, so nothing is lost."""
    _stopped.set()
    for process in multiprocessing.active_children():
        process.terminate()


def _start() -> tuple[BaseProcess, Connection]:
    if _stopped.is_set():
        raise BusyError
    with _starting:
        # Never a fork of the server itself, which has threads and open sockets.
        context = multiprocessing.get_context("forkserver" if _has_fork_server() else "spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=[theirs], daemon=True)  # type: ignore[attr-defined]
            process.start()
        _at_work.add(process)
    return process, ours


def _stop_idle_fork_server() -> None:
    with _starting:
        if not _at_work and sys.platform == "linux":
            # The standard library has no public way.
            forkserver._forkserver._stop()  # type: ignore[attr-defined]


def _has_fork_server() -> bool:
    """Starts it if need be. Windows cannot fork, and macOS's own libraries are not safe after one."""
    if sys.platform != "linux":
        return False
    # Before Python 3.12.8 it ignores our `sys.path`, and would import from the current folder instead.
    paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "PYTHONSAFEPATH": "1"}
    before = {name: os.environ[name] for name in paths if name in os.environ}
    os.environ.update(paths)
    try:
        forkserver.set_forkserver_preload([PRELOAD])
        forkserver.ensure_running()
    except OSError:
        # It needs a socket in the temporary folder, which may be full or have too long a name.
        return False
    finally:
        for name in paths:
            del os.environ[name]
        os.environ.update(before)
    return True


def _work(pipe: Connection) -> None:
    _inside.set()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_the_server, daemon=True).start()
    import_module(PRELOAD)
    # Only now, or on a busy machine the first caller's time would run out while it starts.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(EOFError, ConnectionError):
        while True:
            _answer(pipe, pipe.recv())
            if not pipe.poll(LULL_SECONDS):
                heap.give_back()
    # Without waiting for threads, such as one that a silent push service is keeping.
    os._exit(0)


def _answer(pipe: Connection, work: Callable[[], object]) -> None:
    try:
        pipe.send((work(), None))
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        pipe.send((None, error))


def _leave_with_the_server() -> None:
    """A server that is killed shuts nothing down."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
