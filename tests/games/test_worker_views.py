import pytest
from channels.testing import HttpCommunicator

from games.jobs import runner
from games.runtime import worker_views
from games.runtime.workers import BusyError
from rooms.common import workers


@pytest.mark.parametrize(
    ("worker", "paths"),
    [
        (workers.hints, "/matches/1/hint/"),
        (
            workers.pages,
            "/odds/ /eu/odds/ /fr/drills/count/ /matches/1/ /matches/1/hands/2/ /s/abc/ /s/abc/2/",
        ),
        (workers.long_work, "/drills/quiero/ /matches/1/progress/"),
        (runner.worker, "/profile/export/"),
        (None, "/ /r/ABCDEF/ /matches/1/hint/wake/ /static/css/base.css /nowhere/ /profile/delete/"),
    ],
)
def test_heavy_pages_have_their_workers(worker, paths):
    assert {worker_views.worker_for(path) for path in paths.split()} == {worker}


async def test_a_page_that_finds_no_room_is_told_so_and_is_not_made_in_the_server(monkeypatch):
    async def full(*_):
        raise BusyError

    monkeypatch.setattr(workers.pages, "ask", full)
    request = HttpCommunicator(worker_views.Handler(), "GET", "/odds/", headers=[(b"host", b"testserver")])
    response = await request.get_response(30)
    assert (response["status"], b"The server is busy" in response["body"]) == (503, True)


@pytest.mark.parametrize("parameter", [b"charset=a\0b", b"charset*=nothing''%41"])
async def test_a_content_type_that_cannot_be_read_is_refused(parameter):
    headers = [(b"content-type", b"text/plain; " + parameter)]
    response = await HttpCommunicator(
        worker_views.Handler(), "GET", "/robots.txt", headers=headers
    ).get_response(30)
    assert response["status"] == 400
