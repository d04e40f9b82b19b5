"""Locks between processes. Their holder's death releases them, so none is ever left behind.

A lock is a transaction on an empty SQLite file, which works the same on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

#: Long enough for a process that has just been killed to be gone.
HANDOVER_SECONDS = 3
SETUP_SECONDS = 600
_SETUP_KEY = int.from_bytes(b"mus")


@cache
def claim_data_folder() -> sqlite3.Connection:
    """For the rest of the process's life. Servers share the folder only if Redis connects them."""
    try:
        return _lock("serving.lock", HANDOVER_SECONDS, shared=bool(settings.REDIS_URL))
    except sqlite3.OperationalError:
        raise CommandError(
            f"Mus is already running on {settings.DATA_DIR}. The embedded default allows one process, "
            "because players on one would not see what happens on another. Stop the other process, give this "
            "one its own MUS_DATA_DIR, or set DATABASE_URL and REDIS_URL for both to run several."
        ) from None


@contextmanager
def no_server_running() -> Iterator[None]:
    try:
        lock = _lock("serving.lock", HANDOVER_SECONDS)
    except sqlite3.OperationalError:
        raise CommandError(f"Mus is running on {settings.DATA_DIR}. Stop it first.") from None
    with closing(lock):
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    """Processes that start together migrate and collect static files one after another."""
    with closing(_lock("setup.lock", SETUP_SECONDS)):
        if connection.vendor != "postgresql":
            yield
            return
        # Other machines have data folders of their own. The lock goes with this unpooled connection.
        with connection.Database.connect(**connection.get_connection_params(), autocommit=True) as guard:  # type: ignore[attr-defined]
            guard.execute("SELECT pg_advisory_lock(%s)", [_SETUP_KEY])
            yield


def _lock(name: str, patience: float, *, shared: bool = False) -> sqlite3.Connection:
    path = settings.DATA_DIR / name
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        lock.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
