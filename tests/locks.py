"""Watches PostgreSQL's row locks from a second connection."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from django.db import connection

from accounts.models import Player
from games import signals
from games.models import Match
from rooms.clubs.models import Club
from rooms.models import Room
from rooms.tournaments.models import Tournament
from stats.models import Career
from tests.waiting import wait_until

#: As in docs/developing/architecture.md.
ORDER = (Player, Room, Match, Career, Club, Tournament)
PATIENCE = 20
_WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


def _second_connection():
    observer = connection.Database.connect(**connection.get_connection_params(), autocommit=True)
    observer.execute(f"SET lock_timeout = '{PATIENCE}s'")
    return closing(observer)


def _locked_rows(observer):
    """Each as its table's place in `ORDER`, and its id. A row that is not committed yet is left out."""
    queries = []
    for place, model in enumerate(ORDER):
        every = f"SELECT {place}, {model._meta.pk.column} FROM {model._meta.db_table}"
        queries.append(f"({every} EXCEPT SELECT * FROM ({every} FOR SHARE SKIP LOCKED) AS free)")
    return set(observer.execute(" UNION ALL ".join(queries), prepare=True))


def _names(rows):
    return [f"{ORDER[place].__name__} {key}" for place, key in sorted(rows)]


class LockRecorder:
    def __init__(self, observer):
        self._observer = observer
        #: The models of which a row was locked.
        self.seen = set()
        self.faults = []

    def __call__(self, execute, sql, *arguments):
        if not re.search(r"\b(UPDATE|DELETE)\b", sql):
            return execute(sql, *arguments)
        held = _locked_rows(self._observer)
        answer = execute(sql, *arguments)
        taken = _locked_rows(self._observer) - held
        self.seen |= {ORDER[place] for place, _key in taken}
        if taken and held and min(taken) < max(held) and "SKIP LOCKED" not in sql:
            self.faults.append(f"{_names(taken)} after {_names(held)}: {sql}")
        if " FOR UPDATE" in sql:
            self.faults.append(f"The key of {_names(taken)}: {sql}")
        return answer


@contextmanager
def recording_locks():
    with _second_connection() as observer, connection.execute_wrapper(recorder := LockRecorder(observer)):
        yield recorder


@contextmanager
def _rival(job):
    """Gives a function that starts `job`, once, and returns when the job waits for a lock, or is done."""

    def run():
        with closing(connection):
            job()

    def let_in(**_):
        if started:
            return
        started.append(threads.submit(run))
        wait_until(lambda: started[0].done() or observer.execute(_WAITING).rowcount, PATIENCE)

    started = []
    with ThreadPoolExecutor(1) as threads, _second_connection() as observer:
        yield let_in
        started[0].result()


def during_the_last_call(call, job):
    """Starts `job` once the call holds its match."""
    with _rival(job) as let_in:
        signals.hand_ended.connect(let_in)
        try:
            call()
        finally:
            signals.hand_ended.disconnect(let_in)


def after_statement(pattern, change, job):
    """Starts `job` once `change` has run SQL that fits the pattern."""

    def watch(execute, sql, *arguments):
        answer = execute(sql, *arguments)
        if re.search(pattern, sql):
            let_in()
        return answer

    with _rival(job) as let_in, connection.execute_wrapper(watch):
        change()
