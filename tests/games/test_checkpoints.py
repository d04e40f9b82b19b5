import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from games.runtime import checkpoints
from tests.factories import PlayerFactory

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite only"),
]


def test_nobody_can_write_while_a_checkpoint_runs(monkeypatch):
    name, connect, attempts = connection.settings_dict["NAME"], sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(name, timeout=0)) as other:
                try:
                    attempts.append(other.execute("BEGIN IMMEDIATE"))
                except sqlite3.OperationalError as error:
                    attempts.append(str(error))

    def traced(*arguments):
        (second := connect(*arguments)).set_trace_callback(try_to_write)
        return second

    PlayerFactory(name="Ane")
    monkeypatch.setattr(checkpoints, "HAS_WAL_RESET_BUG", True)
    monkeypatch.setattr(sqlite3, "connect", traced)
    checkpoints.checkpoint()
    assert set(attempts) == {"database is locked"}
    # Opened as immutable, the file is read without its log.
    with closing(connect(f"file:{name}?immutable=1", uri=True)) as alone:
        assert alone.execute("SELECT name FROM accounts_player").fetchall() == [("Ane",)]


@pytest.mark.skipif(not checkpoints.HAS_WAL_RESET_BUG, reason="this SQLite's own checkpoints are safe")
def test_no_connection_checkpoints_by_itself():
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
