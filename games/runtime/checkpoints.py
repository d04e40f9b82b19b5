"""Moves SQLite's write-ahead log into the database's file."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from time import monotonic

from django.db import connection, transaction

SECONDS = 5
_VERSION = sqlite3.sqlite_version_info
#: In these versions, a checkpoint that starts while another connection commits can lose later commits:
#: https://sqlite.org/wal.html#walresetbug
HAS_WAL_RESET_BUG = not (
    _VERSION >= (3, 51, 3) or (3, 50, 7) <= _VERSION < (3, 51) or (3, 44, 6) <= _VERSION < (3, 45)
)
#: SQLite's own checkpoints come after a commit has let go of the write lock, so they are not safe from that
#: bug. The one made by the last connection as it closes is. In other versions they are a backstop.
AUTOMATIC_AFTER_PAGES = 0 if HAS_WAL_RESET_BUG else 10_000

_latest = monotonic()


def checkpoint() -> None:
    global _latest
    _latest = monotonic()
    if not HAS_WAL_RESET_BUG:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return
    # The write lock keeps out every thread and process, but its holder cannot checkpoint. A FULL checkpoint
    # would not do: when it cannot get that lock, it goes on without.
    name = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(name)) as second:
        second.execute("PRAGMA fullfsync=ON")
        second.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
        # Flushing the log is the slow part, and needs no lock.
        with Path(f"{name}-wal").open("r+b") as log:
            os.fsync(log.fileno())
        with transaction.atomic():
            second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def now_and_then() -> None:
    """For long work outside any transaction, which may have no server to do this for it."""
    if connection.vendor == "sqlite" and monotonic() > _latest + SECONDS:
        checkpoint()
