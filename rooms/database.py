"""Runs database work for sockets, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

_EMBEDDED = "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
# SQLite has one writer, so one thread keeps one connection open. PostgreSQL lends them from its pool.
_threads = ThreadPoolExecutor(1 if _EMBEDDED else 8, thread_name_prefix="database")
_upkeep = ThreadPoolExecutor(1, thread_name_prefix="database-upkeep")


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def job() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            _discard_dead_connections()
            raise
        finally:
            if not _EMBEDDED:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, job)


async def tend() -> None:
    """Every few seconds, on a thread where no call waits behind it."""
    await asyncio.get_running_loop().run_in_executor(
        _upkeep, _checkpoint if _EMBEDDED else _discard_dead_connections
    )


def _checkpoint() -> None:
    """Puts recent calls on the disk. Left to itself, SQLite makes some call wait for that."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _discard_dead_connections() -> None:
    """After PostgreSQL restarts, each connection in the pool would otherwise fail somebody once."""
    pool: Any = getattr(connection, "pool", None)
    if pool and not pool.closed:
        pool.check()
