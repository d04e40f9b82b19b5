"""The settings of `--flush-ms`: the usual ones, on an SQLite whose commits wait as if for a slow disk."""

import sqlite3
from time import sleep
from typing import Any

from django.db.backends.signals import connection_created

from mus_site import environment
from mus_site.settings import *  # noqa: F403

_FULL = 2


def slow_down(database: sqlite3.Connection, seconds: float) -> None:
    """A commit waits with the write lock held, and only if it changed something, as a real flush does."""
    changes_before = database.total_changes

    def before(statement: str) -> None:
        nonlocal changes_before
        if statement.startswith("BEGIN"):
            changes_before = database.total_changes
        elif statement == "COMMIT":
            if database.total_changes != changes_before:
                sleep(seconds)
        elif not database.in_transaction and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            sleep(seconds)

    if database.execute("PRAGMA synchronous").fetchone()[0] >= _FULL:
        database.set_trace_callback(before)


def _on_connecting(connection: Any, **details: Any) -> None:
    slow_down(connection.connection, environment.number("MUS_LOADTEST_FLUSH_MS", 0) / 1000)


connection_created.connect(_on_connecting)
