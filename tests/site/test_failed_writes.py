"""A request is answered by what became of its own work, whatever happens to the session after it."""

import sqlite3
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from rooms.models import Room


@contextmanager
def failing(statement, code=sqlite3.SQLITE_FULL):
    def execute(run, sql, *details):
        if sql.startswith(statement):
            error = connection.Database.OperationalError("no room")
            error.sqlite_errorcode = code
            with connection.wrap_database_errors:
                raise error
        return run(sql, *details)

    with connection.execute_wrapper(execute):
        yield


@pytest.fixture
def browser(transactional_db, host, browser_of):
    Player.objects.update(seen_at=timezone.now() - timedelta(days=2))
    client = browser_of(host)
    client.raise_request_exception = False
    return client


@pytest.mark.parametrize("table", ["django_session", 'accounts_player" SET "seen_at'])
def test_saved_work_is_answered_as_saved_when_only_the_renewal_fails(browser, table):
    with failing(f'UPDATE "{table}"'):
        statuses = [browser.get("/").status_code, browser.post("/rooms/").status_code]
    assert (statuses, Room.objects.count()) == ([200, 302], 1)


def test_a_guest_who_could_not_be_signed_in_is_told_of_the_disk(transactional_db):
    with failing('UPDATE "django_session"'):
        response = Client(raise_request_exception=False).post("/rooms/")
    assert (response.status_code, "disk is full" in response.text) == (507, True)


@pytest.mark.parametrize(("code", "status"), [(sqlite3.SQLITE_CORRUPT, 500), (sqlite3.SQLITE_BUSY, 503)])
def test_another_failure_neither_blames_the_disk_nor_says_that_all_is_saved(browser, code, status):
    with failing('INSERT INTO "rooms_room"', code):
        response = browser.post("/rooms/")
    assert (response.status_code, Room.objects.count()) == (status, 0)
    assert ("The server is busy" in response.text) == (status == 503)
    assert ("may not have been saved" in response.text, "disk" in response.text) == (True, False)
