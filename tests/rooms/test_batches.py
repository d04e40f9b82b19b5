"""Work that waits for SQLite's one thread shares a commit, and is answered as if it were alone."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from functools import partial
from threading import Event

import pytest
from django.db import DatabaseError, IntegrityError, OperationalError, connection, transaction

from accounts.models import Player
from games.models import Seat
from rooms import limits
from rooms.common import full_disk
from rooms.realtime import database_queue
from tests.rooms.database import let_tasks_run

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no batches")


@pytest.fixture(autouse=True)
def _long_batches(monkeypatch):
    monkeypatch.setattr(database_queue, "BATCH_SECONDS", 3600)


async def together(*works):
    """Their results or errors, when all were waiting before the first began."""
    busy, free = Event(), Event()
    blocker = asyncio.ensure_future(database_queue.run(lambda: (busy.set(), free.wait())))
    await asyncio.to_thread(busy.wait)
    outcomes = asyncio.gather(*map(database_queue.run, works), return_exceptions=True)
    asyncio.get_running_loop().call_soon(free.set)
    await blocker
    return await outcomes


def committed():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        return [name for (name,) in other.execute("SELECT name FROM accounts_player ORDER BY id")]


def add(name):
    with transaction.atomic():
        Player.objects.filter(pk=Player.objects.create_guest().pk).update(name=name)
    return name


def adding(*names):
    return [partial(add, name) for name in names]


@on_sqlite
async def test_waiting_work_shares_one_commit():
    assert await together(*adding("Ane", "Jon"), committed) == ["Ane", "Jon", []]
    assert committed() == ["Ane", "Jon"]


@on_sqlite
async def test_nobody_is_answered_before_the_commit():
    loop, waiting = asyncio.get_running_loop(), []

    async def answered():
        for _ in range(5):
            await asyncio.sleep(0)
        return waiting[0].done()

    def look():
        return asyncio.run_coroutine_threadsafe(answered(), loop).result()

    def queue_both():
        async def queue():
            waiting.extend(
                map(asyncio.ensure_future, (database_queue.run(add, "Ane"), database_queue.run(look)))
            )
            await asyncio.sleep(0)

        asyncio.run_coroutine_threadsafe(queue(), loop).result()

    await database_queue.run(queue_both)
    assert await asyncio.gather(*waiting) == ["Ane", False]


@on_sqlite
async def test_a_batch_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(database_queue, "BATCH_SECONDS", -1)
    assert await together(*adding("Ane"), committed) == ["Ane", ["Ane"]]


@on_sqlite
async def test_a_refusal_undoes_only_its_own_transaction():
    def refused():
        add("Before")
        with transaction.atomic():
            add("Undone")
            raise LookupError

    _, error, _ = await together(*adding("Ane"), refused, *adding("Jon"))
    assert (type(error), committed()) == (LookupError, ["Ane", "Before", "Jon"])


@on_sqlite
async def test_hooks_run_once_after_the_commit_and_before_their_work_goes_on():
    seen = []

    def hooked():
        with transaction.atomic():
            add("Nerea")
            transaction.on_commit(lambda: seen.append(committed()))
        return len(seen)

    assert await together(*adding("Ane"), hooked, *adding("Jon")) == ["Ane", 1, "Jon"]
    assert (seen, committed()) == ([["Ane", "Nerea"]], ["Ane", "Nerea", "Jon"])


@on_sqlite
async def test_a_commit_that_fails_costs_only_the_work_that_caused_it():
    def orphan():
        # SQLite checks foreign keys at the commit.
        Seat.objects.create(match_id=10**6, position=0, bot=0)

    ane, error, jon = await together(*adding("Ane"), orphan, *adding("Jon"))
    assert (ane, type(error), jon, committed()) == ("Ane", IntegrityError, "Jon", ["Ane", "Jon"])


@on_sqlite
@pytest.mark.parametrize("swallowed", [False, True])
async def test_a_full_database_in_the_middle_of_a_batch_loses_nothing_that_was_answered(swallowed):
    def limit(pages):
        connection.cursor().execute(f"PRAGMA max_page_count={pages}")

    def too_large():
        # Errors close the connection, and its limit goes with it.
        limit(1)
        try:
            with suppress(*[DatabaseError] * swallowed):
                add("x" * 20_000_000)
        finally:
            connection.connection.execute("PRAGMA max_page_count=1000000")

    ane, error, jon = await together(*adding("Ane"), too_large, *adding("Jon"))
    assert (ane, jon, committed()) == ("Ane", "Jon", ["Ane", "Jon"])
    assert error is None if swallowed else isinstance(error, OperationalError) and full_disk.caused(error)


async def test_work_that_raises_stop_iteration_is_answered():
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(database_queue.run(next, iter(())), 5)


@on_sqlite
@pytest.mark.parametrize("first", [True, False])
async def test_a_line_of_chat_is_charged_once_when_a_batch_is_done_again(
    connect, database, room, host, monkeypatch, first
):
    monkeypatch.setattr(limits.CHAT_MESSAGES, "amount", 2)
    page = await connect(room, host)
    await database.pause()
    ahead = [] if first else [asyncio.create_task(database_queue.run(add, "Jon"))]
    await let_tasks_run()
    await page.send(type="chat", text="Aupa")
    await let_tasks_run()
    spoiler = asyncio.create_task(database_queue.run(Seat.objects.create, match_id=10**6, position=0, bot=0))
    await database.resume()
    await asyncio.gather(*ahead, spoiler, return_exceptions=True)

    await page.send(type="chat", text="Zer moduz?")
    assert "too fast" in await page.refusal(type="chat", text="Agur")
    assert await database_queue.run(room.messages.count) == 2


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock")
async def test_on_postgresql_no_work_holds_anothers_locks():
    assert await together(*[lambda: connection.in_atomic_block] * 40) == [False] * 40
