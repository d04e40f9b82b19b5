"""Runs database work for sockets, off the event loop.

On SQLite, waiting work shares a commit, and may be rolled back and done again. So it leaves to `on_commit`
whatever others would see, or goes through `run_alone`.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from queue import Empty, PriorityQueue
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.transaction import TransactionManagementError

from games.runtime.checkpoints import checkpoint

P = ParamSpec("P")
T = TypeVar("T")

_SQLITE = "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
# SQLite has one writer, so one thread keeps one connection open. PostgreSQL lends them from its pool.
THREADS = 1 if _SQLITE else 8
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")
_maintenance = ThreadPoolExecutor(1, thread_name_prefix="database-maintenance")

#: How long other work lets calls go ahead of it. It is bounded so that a busy server still renews leases.
GIVE_WAY_SECONDS = 0.25
#: A batch takes no more work after this long, since its first waits for its last.
BATCH_SECONDS = 0.03


@dataclass
class _Request:
    work: Callable[[], Any]
    outcome: asyncio.Future[Any]
    alone: bool
    result: Any = None
    error: BaseException | None = None

    def attempt(self, work: Callable[[], Any]) -> None:
        try:
            self.result, self.error = work(), None
        except StopIteration as error:
            # A future cannot hold this one, and its caller would wait for ever.
            self.error = RuntimeError("Database work raised StopIteration.")
            self.error.__cause__ = error
        except BaseException as error:
            self.error = error

    def answer(self) -> None:
        # Its loop may have closed, which must not keep the rest of a batch from their answers.
        with suppress(RuntimeError):
            self.outcome.get_loop().call_soon_threadsafe(self._set_outcome)

    def _set_outcome(self) -> None:
        if self.outcome.cancelled():
            return
        if self.error is None:
            self.outcome.set_result(self.result)
        else:
            self.outcome.set_exception(self.error)


_waiting: PriorityQueue[tuple[float, int, _Request]] = PriorityQueue()
_arrivals = count()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _queue(partial(work, *args, **kwargs), GIVE_WAY_SECONDS)


async def run_first(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `run`, ahead of other work. For a step of play, which is short and has a table waiting for it."""
    return await _queue(partial(work, *args, **kwargs), 0)


async def run_alone(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `run`, never in a batch. For work that a rollback would not undo, such as charging a rate."""
    return await _queue(partial(work, *args, **kwargs), GIVE_WAY_SECONDS, alone=True)


async def maintain() -> None:
    """Checkpoints SQLite, or drops dead connections, on a thread where no call waits behind it."""
    await asyncio.get_running_loop().run_in_executor(
        _maintenance, checkpoint if _SQLITE else _discard_dead_connections
    )


def _queue(work: Callable[[], T], delay: float, *, alone: bool = False) -> asyncio.Future[T]:
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _waiting.put((monotonic() + delay, next(_arrivals), _Request(work, outcome, alone)))
    _threads.submit(_do_most_urgent)
    return outcome


def _take() -> _Request | None:
    """Takes the most urgent request that somebody still waits for."""
    with suppress(Empty):
        while (request := _waiting.get_nowait()[-1]).outcome.cancelled():
            pass
        return request
    return None


def _do_most_urgent() -> None:
    if first := _take():
        # PostgreSQL shares flushes among its connections itself, and a batch would hold many rooms' locks.
        shares = _SQLITE and not first.alone and not _waiting.empty()
        for request in _do_together(first) if shares else [first]:
            request.attempt(partial(_with_connection, request.work))
            request.answer()


def _do_together(first: _Request) -> list[_Request]:
    """Does waiting work in one transaction, and so one flush. Returns what must be done alone instead.

    Nobody hears of their work before the commit. If that fails, nothing of the batch is kept, and each
    gets the answer that it would have had alone.
    """
    batch, alone, until = [first], [], monotonic() + BATCH_SECONDS
    try:
        with transaction.atomic():
            while _fits_in_batch(batch[-1]):
                if monotonic() > until or not (request := _take()):
                    break
                batch.append(request)
            else:
                alone.append(batch.pop())
    except Exception:
        return batch + alone
    for request in batch:
        request.answer()
    return alone


def _fits_in_batch(request: _Request) -> bool:
    """Does the work, and undoes it if it left `on_commit` hooks: they must run before the rest of it."""
    if request.alone:
        return False
    with transaction.atomic():
        request.attempt(request.work)
        _check_batch(request)
        has_hooks = bool(connection.run_on_commit)
        transaction.set_rollback(has_hooks)
    _check_batch(request)
    return not has_hooks


def _check_batch(latest: _Request) -> None:
    """Raises after a database error, even one that the work caught: SQLite may have undone everything."""
    if isinstance(latest.error, Error) or transaction.get_rollback():
        raise TransactionManagementError("The batch is broken.")


def _with_connection(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()
        _discard_dead_connections()
        raise
    finally:
        if not _SQLITE:
            connection.close()


def _discard_dead_connections() -> None:
    """Tests the pool's connections, since after PostgreSQL restarts each would fail somebody once."""
    pool: Any = getattr(connection, "pool", None)
    if pool and not pool.closed:
        pool.check()
