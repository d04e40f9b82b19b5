"""Runs database work for sockets, off the event loop.

Work may be rolled back and done again, so it leaves to `on_commit` whatever others would see.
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

_EMBEDDED = "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
# SQLite has one writer, so one thread keeps one connection open. PostgreSQL lends them from its pool.
THREADS = 1 if _EMBEDDED else 8
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")
_upkeep = ThreadPoolExecutor(1, thread_name_prefix="database-upkeep")

#: How long other work lets calls go ahead of it. It is bounded so that a busy server still renews leases.
GIVE_WAY_SECONDS = 0.25
#: A batch takes no more work after this long, since its first waits for its last.
BATCH_SECONDS = 0.03


@dataclass
class _Errand:
    work: Callable[[], Any]
    outcome: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None

    def attempt(self, work: Callable[[], Any]) -> None:
        try:
            self.result, self.error = work(), None
        except BaseException as error:
            self.error = error

    def settle(self) -> None:
        # Its loop may have closed, which must not keep the rest of a batch from their answers.
        with suppress(RuntimeError):
            self.outcome.get_loop().call_soon_threadsafe(self._tell)

    def _tell(self) -> None:
        if self.outcome.cancelled():
            return
        if self.error is None:
            self.outcome.set_result(self.result)
        else:
            self.outcome.set_exception(self.error)


_waiting: PriorityQueue[tuple[float, int, _Errand]] = PriorityQueue()
_tickets = count()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _queue(partial(work, *args, **kwargs), GIVE_WAY_SECONDS)


async def run_first(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a step of play, which is short and has a table waiting for it."""
    return await _queue(partial(work, *args, **kwargs), 0)


async def tend() -> None:
    """Every few seconds, on a thread where no call waits behind it."""
    await asyncio.get_running_loop().run_in_executor(
        _upkeep, checkpoint if _EMBEDDED else _discard_dead_connections
    )


def _queue(work: Callable[[], T], patience: float) -> asyncio.Future[T]:
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _waiting.put((monotonic() + patience, next(_tickets), _Errand(work, outcome)))
    _threads.submit(_do_most_urgent)
    return outcome


def _take() -> _Errand | None:
    """The most urgent that somebody still waits for."""
    with suppress(Empty):
        while (errand := _waiting.get_nowait()[-1]).outcome.cancelled():
            pass
        return errand
    return None


def _do_most_urgent() -> None:
    if first := _take():
        # PostgreSQL shares flushes among its connections itself, and a batch would hold many rooms' locks.
        for errand in _do_together(first) if _EMBEDDED and not _waiting.empty() else [first]:
            errand.attempt(partial(_with_connection, errand.work))
            errand.settle()


def _do_together(first: _Errand) -> list[_Errand]:
    """Does waiting work in one transaction, and so one flush. Returns what must be done alone instead.

    Nobody hears of their work before the commit. If that fails, nothing of the batch is kept, and each
    gets the answer that it would have had alone.
    """
    batch, alone, until = [first], [], monotonic() + BATCH_SECONDS
    try:
        with transaction.atomic():
            while _fits_in_batch(batch[-1]):
                if monotonic() > until or not (errand := _take()):
                    break
                batch.append(errand)
            else:
                alone.append(batch.pop())
    except Exception:
        return batch + alone
    for errand in batch:
        errand.settle()
    return alone


def _fits_in_batch(errand: _Errand) -> bool:
    """Does the work, and undoes it if it left `on_commit` hooks: they must run before the rest of it."""
    with transaction.atomic():
        errand.attempt(errand.work)
        _check_batch(errand)
        has_hooks = bool(connection.run_on_commit)
        transaction.set_rollback(has_hooks)
    _check_batch(errand)
    return not has_hooks


def _check_batch(latest: _Errand) -> None:
    """After some errors SQLite has rolled back everything, even if the work went on as if it had not."""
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
        if not _EMBEDDED:
            connection.close()


def _discard_dead_connections() -> None:
    """After PostgreSQL restarts, each connection in the pool would otherwise fail somebody once."""
    pool: Any = getattr(connection, "pool", None)
    if pool and not pool.closed:
        pool.check()
