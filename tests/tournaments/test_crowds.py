"""What the server does for a tournament's pages before Django sees them."""

import asyncio

import pytest
from channels.testing import HttpCommunicator
from django.http import HttpResponse

from games.runtime import worker_views
from mus_site.serving import crowds
from rooms.common import workers

HOST, HTMX = (b"host", b"testserver"), (b"hx-request", b"true")


async def ask(handler, path, *headers):
    response = await HttpCommunicator(handler, "GET", path, headers=[HOST, *headers]).get_response(30)
    return response["status"], dict(response["headers"])


@pytest.mark.django_db(transaction=True)
def test_polls_share_a_query_and_hear_of_a_change(desk, monkeypatch):
    reads, read = [], crowds.revision_of
    monkeypatch.setattr(crowds, "revision_of", lambda code: reads.append(code) or read(code))
    revision = desk.tournament.revision

    async def poll():
        handler = crowds.Handler()
        paths = [f"{desk.url}news/?revision={shown}" for shown in (revision, revision - 1, "é")]
        together = await asyncio.gather(*(ask(handler, path, HTMX) for path in paths))
        assert len(reads) == 1
        assert [(status, headers.get(b"HX-Trigger")) for status, headers in together] == [
            (204, None),
            (204, b"outdated"),
            (204, b"outdated"),
        ]
        assert b"HX-Refresh" in (await ask(handler, "/t/deleted/news/?revision=1", HTMX))[1]

    asyncio.run(poll())


async def test_a_revision_is_read_again_once_it_is_forgotten(monkeypatch):
    revisions = iter((1, 2))
    monkeypatch.setattr(crowds, "REMEMBERED_SECONDS", 0)
    monkeypatch.setattr(crowds, "revision_of", lambda _: next(revisions))
    handler = crowds.Handler()
    answers = [await ask(handler, "/t/abc/news/?revision=1", HTMX) for _ in range(2)]
    assert [b"HX-Trigger" in headers for _, headers in answers] == [False, True]


async def test_refreshes_wait_in_order_and_people_go_ahead_of_them(monkeypatch):
    given, free = asyncio.Queue(), asyncio.Event()

    async def made(_answer, scope, *_):
        given.put_nowait(scope["query_string"].decode())
        await free.wait()
        return HttpResponse("The page")

    def send(path, *headers):
        return asyncio.create_task(ask(handler, path, *headers))

    monkeypatch.setattr(workers.pages, "ask", made)
    monkeypatch.setattr(crowds, "REFRESHES_AT_ONCE", 1)
    handler = crowds.Handler()
    asked = [send(f"/t/abc/?{name}", HTMX) for name in ("first", "second", "third")]
    assert await given.get() == "first"
    asked += [send("/t/abc/?tap"), send("/odds/?odds", HTMX)]
    assert {await given.get(), await given.get()} == {"tap", "odds"}
    monkeypatch.setattr(crowds, "REFRESH_SECONDS", 0)
    assert (await ask(handler, "/t/abc/?impatient", HTMX))[0] == 204
    free.set()
    assert {status for status, _ in await asyncio.gather(*asked)} == {200}
    assert [given.get_nowait() for _ in range(given.qsize())] == ["second", "third"]


@pytest.mark.parametrize(("turn_seconds", "expected"), [(60, "in out in out"), (0, "in in out out")])
async def test_forms_take_turns_unless_one_is_slow(monkeypatch, turn_seconds, expected):
    happened = []

    async def view(*_):
        happened.append("in")
        for _ in range(20):
            await asyncio.sleep(0)
        happened.append("out")

    class Request:
        path_info = "/t/abc/matches/1/"

    monkeypatch.setattr(worker_views.Handler, "run_get_response", view)
    monkeypatch.setattr(crowds, "TURN_SECONDS", turn_seconds)
    handler = crowds.Handler()
    await asyncio.gather(handler.run_get_response(Request), handler.run_get_response(Request))
    assert happened == expected.split()
