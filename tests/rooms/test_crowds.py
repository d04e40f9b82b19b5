"""Pages that arrive at once, calls that come at once, and calls that come again."""

import asyncio
import json
from threading import Event

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import services as games
from games import store
from games.engine.calls import IllegalCallError
from games.state import answers
from games.state.refusals import TableRefusedError
from rooms.models import Connection, Room
from rooms.realtime import channel_layer, database_queue
from rooms.services import presence
from rooms.sockets import consumer, live
from rooms.state.fingerprint import fingerprints
from tests.rooms.database import let_tasks_run
from tests.sockets import PATIENCE, Page
from tests.tables import redeal, say

# Each is in one statement: of finding who a socket is, of locking a room, and of reading one.
SESSION = 'FROM "django_session"'
LOCK = 'UPDATE "rooms_room" SET "active_at"'
READING = 'FROM "rooms_message"'
COUNT = ("0 no_hay_mus", "0 ordago", "1 quiero")


@pytest.fixture
def table(playing_room):
    return redeal(playing_room.match_id)


@pytest.fixture
async def queue(database, playing_room):
    """Opens pages that stay in the admission queue until the database resumes."""
    opened = []

    async def waiting_pages(*players):
        pages = [Page(playing_room, player) for player in players]
        for page in pages:
            await page.sign_in()
        await database.pause()
        ahead = [Page(Room(code=f"AHEAD{number}"), None) for number in range(database_queue.THREADS)]
        for page in (*ahead, *pages):
            assert await page.open()
            opened.append(page)
        return pages

    yield waiting_pages
    await database.resume()
    for page in opened:
        await page.close()


def having(page, key):
    return [update for text in page.received if key in (update := json.loads(text))]


async def test_a_handshake_waits_for_no_database_and_the_page_is_told_to_wait(
    queue, database, host, monkeypatch
):
    monkeypatch.setattr(consumer, "WAITING_SECONDS", 0.01)
    [page] = await queue(host)
    assert (await page.next_with("waiting"), database.statements) == ({"waiting": True}, [])

    await database.resume()
    await page.until(lambda: page.regions)
    assert database.count(SESSION) == 1


async def test_a_tables_pages_go_in_with_one_lock_and_one_write(queue, database, table, players, outsider):
    pages = await queue(outsider, None, *players)
    await database.resume()
    for page in pages:
        await page.until(lambda page=page: page.regions or page.close_code)

    assert [page.close_code for page in pages] == [live.NOT_ALLOWED] * 2 + [None] * 4
    assert database.count(LOCK) == 1
    # Under the lock, for the pages, and with Redis once more when the room's subscription has begun.
    assert database.count(READING) in (2, 3)
    assert (await database_queue.run(store.load, table.match_id)).version == table.version + 1


async def test_a_page_that_gives_up_in_the_queue_costs_nothing(queue, database, host, rival):
    gone, staying = await queue(host, rival)
    await gone.close()
    await database.resume()
    await staying.until(lambda: staying.regions)
    assert (database.count(SESSION), await database_queue.run(Connection.objects.count)) == (1, 1)


async def test_a_call_made_in_the_queue_is_played_once_the_page_is_in(queue, database, table, host):
    [page] = await queue(host)
    await page.send(type="call", call="mus", prompt=table.prompt)
    await database.resume()
    await page.until(lambda: "Mus" in page.regions.get("talk-0", ""))


async def test_a_page_that_cannot_be_let_in_is_told_to_try_again(queue, database, host):
    [page] = await queue(host)
    database.fail_once(LOCK)
    await database.resume()
    await page.until(lambda: page.close_code)
    assert page.close_code == live.LAPSED


async def test_calls_that_wait_together_share_an_update_and_each_gets_its_own_answer(
    connect, database, playing_room, table, players
):
    table = await database_queue.run(say, table.match_id, "0 mus", "1 mus", "2 mus", "3 mus")
    seats = (0, 1, 2, 2, 3)
    pages = [await connect(playing_room, players[seat]) for seat in seats]
    await pages[0].settle()
    pages[0].received.clear()
    await database.pause()
    for seat, page in zip(seats, pages, strict=True):
        await page.send(type="call", call=f"descarte {table.hand.cards[seat][0]}", prompt=table.prompt)
        await let_tasks_run()
    await database.resume()
    for page in reversed(pages):
        await page.settle()

    assert [len(having(page, "refused")) for page in pages] == [0, 0, 0, 1, 0]
    # The first discard, which waited for nobody; the next two; and the one behind the refusal.
    assert len(having(pages[0], "frames")) == 3
    assert (await database_queue.run(store.load, table.match_id)).hand.mus_rounds == 1


async def test_a_command_is_run_once_though_the_socket_that_took_it_along_has_gone(
    connect, database, playing_room, host
):
    await connect(playing_room, host)
    room, begun, go_on, runs = channel_layer.held_here[playing_room.pk], Event(), Event(), []

    def slow(table):
        begun.set()
        go_on.wait(PATIENCE)
        return table

    def counted(table):
        runs.append(table.version)
        return table

    await database.pause()
    first, cut_off, last = (asyncio.create_task(room.play(one)) for one in (store.reload, slow, counted))
    await database.resume()
    await asyncio.to_thread(begun.wait, PATIENCE)
    cut_off.cancel()
    await let_tasks_run()
    go_on.set()
    await asyncio.gather(first, last)
    assert len(runs) == 1


async def test_a_saved_call_is_shown_and_not_refused_when_the_reading_after_it_fails(
    connect, database, playing, rival
):
    table = await database_queue.run(lambda: say(playing.now.table.match_id, *COUNT[:2]))
    page = await connect(playing.room, rival)
    await page.settle()
    database.statements.clear()
    database.fail_once(READING)
    await page.send(type="call", call="quiero", prompt=table.prompt)
    await page.until(lambda: page.state["prompt"] != table.prompt or having(page, "refused"))
    assert (having(page, "refused"), database.count(READING)) == ([], 2)


async def test_a_stale_repeat_is_refused_without_the_database(connect, database, playing_room, table, host):
    page = await connect(playing_room, host)
    await page.send(type="call", call="mus", prompt=table.prompt)
    await page.settle()
    await database.pause()
    assert "moved on" in await page.refusal(type="call", call="mus", prompt=table.prompt)
    assert database.statements == []


@pytest.mark.parametrize("prompt", ["{0}.1.2", "{0}.2.0", "{0}9.1.0", "{0}.1.1", "nonsense", "{0}.1.0.over"])
def test_only_an_earlier_question_is_refused_by_a_table_that_may_be_stale(table, host, prompt):
    table = say(table.match_id, "0 mus")
    answers.refuse_if_past(table, host.pk, prompt.format(table.match_id))
    with pytest.raises(TableRefusedError, match="TOO_LATE"):
        answers.refuse_if_past(table, host.pk, f"{table.match_id}.1.0")


def test_a_repeated_discard_costs_one_query_and_no_lock(table, host):
    table = say(table.match_id, "0 mus", "1 mus", "2 mus", "3 mus", "0 descarte 12o")
    with CaptureQueriesContext(connection) as queries, pytest.raises(IllegalCallError):
        games.call(table, host.pk, table.prompt, "descarte 12o")
    [query] = queries
    assert "FOR UPDATE" not in query["sql"]


def test_going_on_a_second_time_costs_no_query(table, host, django_assert_num_queries):
    table = say(table.match_id, *COUNT)
    ready = games.get_ready(table, host.pk, table.prompt)
    with django_assert_num_queries(0):
        assert games.get_ready(ready, host.pk, table.prompt) == ready


async def test_leases_that_are_renewed_during_a_call_stay_renewed(
    connect, database, playing_room, table, host
):
    page = await connect(playing_room, host)
    room = channel_layer.held_here[playing_room.pk]
    await room.refresh()
    earlier = room.snapshot.attendance[host.pk]
    await database_queue.run(presence.renew, {room.room_id: [room.sockets[0].connection_id]})
    fingerprint = (await database_queue.run(fingerprints, [room.room_id]))[room.room_id]

    await database.pause()
    await page.send(type="call", call="mus", prompt=table.prompt)
    await let_tasks_run()
    room.compare_with(fingerprint)
    await database.resume()
    await page.until(lambda: "Mus" in page.regions.get("talk-0", ""))
    assert room.snapshot.attendance[host.pk] == fingerprint.attendance[host.pk] > earlier
    assert (len(room.snapshot.table.hand.calls), page.close_code) == (1, None)
