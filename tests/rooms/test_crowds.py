"""Pages that arrive at once, calls that come at once, and calls that come again."""

import asyncio

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import services as games
from games import store
from games.engine.calls import IllegalCallError
from games.state import answers
from games.state.refusals import TableRefusedError
from rooms import routing
from rooms.models import Connection
from rooms.realtime import database_queue
from rooms.services import presence
from rooms.sockets import admission_queue, consumer, live
from rooms.state import snapshot
from rooms.state.fingerprint import fingerprints
from tests.counting import counted
from tests.sockets import Page
from tests.tables import redeal, say

COUNT = ("0 no_hay_mus", "0 ordago", "1 quiero")


@pytest.fixture
def table(playing_room):
    return redeal(playing_room.match_id)


@pytest.fixture
async def line(transactional_db, monkeypatch, playing_room):
    """Opens pages that stay in the admission_queue's line until `line.moves` is set."""
    pages, usher = [], admission_queue.AdmissionQueue._usher

    async def late(self):
        await join.moves.wait()
        await usher(self)

    async def join(player):
        pages.append(page := Page(playing_room, player))
        assert await page.open()
        return page

    join.moves = asyncio.Event()
    monkeypatch.setattr(admission_queue.AdmissionQueue, "_usher", late)
    yield join
    join.moves.set()
    for page in pages:
        await page.close()


async def test_a_handshake_waits_for_no_database_and_the_page_is_told_to_wait(line, host, monkeypatch):
    monkeypatch.setattr(consumer, "WAITING_SECONDS", 0.01)
    lookups = counted(monkeypatch, routing, "_user")
    page = await line(host)
    assert (await page.next_with("waiting"), lookups) == ({"waiting": True}, [])

    line.moves.set()
    await page.until(lambda: page.regions)
    assert len(lookups) == 1


async def test_a_tables_pages_go_in_with_one_lock_and_one_write(line, table, players, outsider, monkeypatch):
    locks, reads = counted(monkeypatch, presence, "hold"), counted(monkeypatch, snapshot, "load")
    stranger, nobody, *pages = [await line(player) for player in (outsider, None, *players)]
    line.moves.set()
    for page in (stranger, nobody, *pages):
        await page.until(lambda page=page: page.regions or page.close_code)

    assert [page.close_code for page in (stranger, nobody, *pages)] == [live.NOT_ALLOWED] * 2 + [None] * 4
    # With Redis, the room is read once more when its subscription has begun.
    assert (len(locks), len(reads) <= 2) == (1, True)
    assert (await database_queue.run(store.load, table.match_id)).version == table.version + 1


async def test_a_page_that_gives_up_in_the_line_costs_nothing(line, host, rival, monkeypatch):
    lookups = counted(monkeypatch, routing, "_user")
    await (await line(host)).close()
    patient = await line(rival)
    line.moves.set()
    await patient.until(lambda: patient.regions)
    assert (len(lookups), await database_queue.run(Connection.objects.count)) == (1, 1)


async def test_a_call_made_in_the_line_is_played_once_the_page_is_in(line, table, host):
    page = await line(host)
    await page.send(type="call", call="mus", prompt=table.prompt)
    line.moves.set()
    await page.until(lambda: "Mus" in page.regions.get("talk-0", ""))


async def test_a_page_that_cannot_be_let_in_is_told_to_try_again(line, host, monkeypatch):
    monkeypatch.setattr(presence, "hold", lambda *_, **__: 1 / 0)
    page = await line(host)
    line.moves.set()
    await page.until(lambda: page.close_code)
    assert page.close_code == live.LAPSED


async def test_calls_that_wait_together_share_an_update_and_each_gets_its_own_answer(
    connect, playing_room, table, players, monkeypatch
):
    table = await database_queue.run(say, table.match_id, "0 mus", "1 mus", "2 mus", "3 mus")
    await connect(playing_room, players[0])
    room, cards = live.LiveRoom._by_id[playing_room.pk], [held[0] for held in table.hand.cards]
    visits = counted(monkeypatch, live, "_after")
    async with room._turn:
        calls = asyncio.gather(
            *(
                room.play(games.call, players[seat].pk, table.prompt, f"descarte {cards[seat]}")
                for seat in (0, 1, 2, 2, 3)
            ),
            return_exceptions=True,
        )
        await asyncio.sleep(0)

    assert [type(outcome) for outcome in await calls] == [type(None)] * 3 + [IllegalCallError, type(None)]
    assert (len(visits), room.snapshot.table.hand.mus_rounds) == (3, 1)


async def test_a_stale_repeat_is_refused_without_the_database(
    connect, playing_room, table, host, monkeypatch
):
    page = await connect(playing_room, host)
    await page.send(type="call", call="mus", prompt=table.prompt)
    await page.settle()
    visits = counted(monkeypatch, database_queue, "run_first")
    assert "moved on" in await page.refusal(type="call", call="mus", prompt=table.prompt)
    assert visits == []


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
    connect, playing_room, table, host, monkeypatch
):
    page = await connect(playing_room, host)
    room, run_first = live.LiveRoom._by_id[playing_room.pk], database_queue.run_first
    await room.refresh()
    earlier = room.snapshot.attendance[host.pk]
    await database_queue.run(presence.renew, {room.room_id: [room.sockets[0].connection_id]})
    outline = (await database_queue.run(fingerprints, [room.room_id]))[room.room_id]

    async def checked_up_meanwhile(*arguments):
        room.compare_with(outline)
        return await run_first(*arguments)

    monkeypatch.setattr(database_queue, "run_first", checked_up_meanwhile)
    await room.play(games.call, host.pk, table.prompt, "mus")
    assert room.snapshot.attendance[host.pk] == outline.attendance[host.pk] > earlier
    assert (len(room.snapshot.table.hand.calls), page.close_code) == (1, None)
