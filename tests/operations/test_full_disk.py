"""A real server whose files may not grow."""

import resource
from contextlib import contextmanager

import pytest

from mus_site.loadtest.pages import Page
from rooms.common import full_disk
from tests.operations.guests import Guest, book, play_until, seated, until

pytestmark = [
    pytest.mark.services,
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process"),
]


@contextmanager
def no_room_for(server):
    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


async def test_pages_and_sockets_name_the_cause_and_play_goes_on_when_there_is_room(launch):
    server = launch()
    page = await seated(book([server.port], people=1, length="game"), 0, server.port)
    await page.send(type="start")
    await until(page, lambda _: "paso" in page.offered or "mus" in page.offered)
    prompt, guest = page.prompt, Guest(server.port)
    guest.cookies.load(page.booking.cookies[0])

    with no_room_for(server):
        assert guest.get("/").status == 200
        for visitor in (guest, Guest(server.port)):
            answer = visitor.post("/rooms/")
            assert (answer.status, "Its disk is full" in answer.text) == (507, True)
        guest.headers["HX-Request"] = "true"
        assert guest.post("/rooms/").text == str(full_disk.NOT_SAVED)

        await page.send(type="call", call=page.offered[0], prompt=prompt)
        assert (await until(page, lambda update: "refused" in update))["refused"] == str(full_disk.NOT_SAVED)
        latecomer = Page(page.booking, 0)
        await latecomer.open(server.port)
        assert await until(latecomer, lambda update: "trouble" in update) == {"trouble": full_disk.NO_PLAY}

    again = await seated(page.booking, 0, server.port)
    assert again.prompt == prompt
    await play_until(again, lambda: again.phase == "count")
