"""Locks between processes. Their holder's death releases them, so none is ever left behind."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import ReadWriteLock, Timeout

#: Long enough for a process that has just been killed to be gone.
HANDOVER_SECONDS = 3
SETUP_SECONDS = 600
_SETUP_KEY = int.from_bytes(b"mus")


@cache
def claim_data_folder() -> ReadWriteLock:
    """For the rest of the process's life. Servers share the folder only if Redis connects them."""
    try:
        lock = _serving_lock()
        lock.acquire_read() if settings.REDIS_URL else lock.acquire_write()
    except Timeout:
        raise CommandError(
            f"Mus is already running on {settings.DATA_DIR}. The embedded default allows one process, "
            "because players on one would not see what happens on another. Stop the other process, give this "
            "one its own MUS_DATA_DIR, or set DATABASE_URL and REDIS_URL for both to run several."
        ) from None
    return lock


@contextmanager
def no_server_running() -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(_serving_lock().write_lock())
        except Timeout:
            raise CommandError(f"Mus is running on {settings.DATA_DIR}. Stop it first.") from None
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    """Processes that start together migrate and collect static files one after another."""
    with ReadWriteLock(settings.DATA_DIR / "setup.lock", SETUP_SECONDS).write_lock():
        if connection.vendor != "postgresql":
            yield
            return
        # Other machines have data folders of their own. The lock goes with this unpooled connection.
        with connection.Database.connect(**connection.get_connection_params(), autocommit=True) as guard:  # type: ignore[attr-defined]
            guard.execute("SELECT pg_advisory_lock(%s)", [_SETUP_KEY])
            yield


def _serving_lock() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "serving.lock", HANDOVER_SECONDS, is_singleton=False)
