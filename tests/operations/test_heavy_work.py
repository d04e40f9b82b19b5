"""A real server's workers: they answer heavy pages, and finish a job that a kill cut short."""

import json
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.operations.guests import Guest
from tests.waiting import wait_until

pytestmark = pytest.mark.services

HISTORY = """
from accounts.models import Player
from tests.scripts import WIN, begin, play
for _ in range(120):
    play(begin(Player.objects.get()), WIN)
"""


def rows(server, table):
    with closing(sqlite3.connect(server.data_dir / "mus.sqlite3")) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_workers_answer_with_the_session_and_finish_a_deletion_after_a_kill(launch):
    server = launch()
    guest, process = Guest(server.port), psutil.Process(server._process.pid)
    guest.post("/profile/", name="Ane", face=1)
    assert (server.run("shell", "-c", HISTORY).returncode, process.children()) == (0, [])

    assert len(json.loads(guest.get("/profile/export/").text)["matches"]) == 120
    assert 'lang="eu"' in guest.get("/eu/odds/?cards=12o+12c+1o+1c").text
    assert (guest.cookies["django_language"].value, len(process.children()) >= 2) == ("eu", True)

    guest.post("/profile/delete/")
    assert 'data-test="job"' in guest.get("/profile/delete/").text
    wait_until(lambda: rows(server, "games_match") < 120)
    server.kill()
    assert rows(server, "games_match") > 0
    server.start()
    wait_until(lambda: rows(server, "jobs_job") == 0)
    assert (rows(server, "games_match"), rows(server, "accounts_player")) == (0, 0)
