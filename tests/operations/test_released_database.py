"""The released program itself makes a database and stops in mid-play. This version takes over."""

import asyncio
import json
import sys

import pytest

from games.engine.record import to_record
from games.state import lesson
from mus_site.loadtest.pages import Booking, Page
from tests import released
from tests.operations.guests import Guest, book, play_until, seated, until
from tests.server import Server

pytestmark = pytest.mark.services

STORED = """
import json, games
from games.models import Match
matches = [
    {
        "winner": match.winner,
        "hands": list(match.hands.order_by("number").values_list("record", flat=True)),
        "outcomes": list(match.results.values_list("outcome", flat=True)),
    }
    for match in Match.objects.order_by("pk")
]
print(json.dumps({"program": games.__file__, "matches": matches}))
"""


class Learner(Page):
    """The guided game offers one call at a time, but leaves the discard to be picked."""

    def choose(self, rng):
        call = super().choose(rng)
        return lesson.calls_of(1, lesson.LEARNER)[1].words if call.startswith("descarte") else call


@pytest.fixture(scope="module", params=released.COMMITS, ids=lambda commit: commit[:7])
def released_folder(request, tmp_path_factory):
    return released.unpack(request.param, tmp_path_factory.mktemp("released"))


@pytest.fixture(params=["sqlite", "postgres"])
def storage(request):
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


def stored(server):
    done = server.run("shell", "--no-imports", "--command", STORED)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def opened(page, server):
    await page.open(server.port)
    await until(page, lambda update: "mode" in update)
    return page


async def friends_in_the_second_hand(server):
    booking = book([server.port], people=2, length="vaca")
    host, partner = [await seated(booking, seat, server.port) for seat in (0, 2)]
    await host.send(type="start")
    answering = asyncio.create_task(play_until(partner, lambda: False))
    # Nobody else may speak while the host can pass, so the table stands still.
    await play_until(host, lambda: "paso" in host.offered and int(host.prompt.split(".")[1]) > 1)
    answering.cancel()
    return host, partner


async def learner_about_to(call, server):
    guest = Guest(server.port)
    booking = Booking(guest.enter("/learn/"), (guest.cookie,))
    page = await opened(Learner(booking, lesson.LEARNER), server)
    await play_until(page, lambda: call in page.offered)
    return page


def in_any_order(record):
    """The four discards come as they are made."""
    return record | {"calls": sorted(record["calls"])}


def is_continued(record, later):
    return record["hands"] == later["hands"] and record["calls"] == later["calls"][: len(record["calls"])]


async def test_a_match_and_guided_games_are_migrated_and_played_to_the_end(
    released_folder, storage, tmp_path
):
    command = [sys.executable, "-m", "tests.seeded_server"]
    with Server(tmp_path, command, PYTHONPATH=str(released_folder), **storage) as old:
        host, partner = await friends_in_the_second_hand(old)
        # One has the script's draws still to come, and the other is in its second hand.
        learners = [await learner_about_to(call, old) for call in ("descarte", "envido 2")]
    before = stored(old)
    assert before["program"].startswith(str(released_folder))
    assert [match["winner"] for match in before["matches"]] == [None] * 3

    with Server(tmp_path, **storage) as new:
        left = (host, *learners, partner)
        pages = [await opened(type(page)(page.booking, page.seat), new) for page in left]
        for page, was in zip(pages[:-1], left, strict=False):
            assert (page.prompt, page.offered) == (was.prompt, was.offered)
        await asyncio.gather(*(play_until(page, lambda page=page: page.phase == "over") for page in pages))

        guest = Guest(new.port)
        guest.cookies.load(host.booking.cookies[0])
        paths = ("/stats/", "/matches/1/hands/1/", "/profile/export/")
        assert [guest.get(path).status for path in paths] == [200] * 3

    after = stored(new)
    match, *guided = after["matches"]
    assert after["program"].startswith(str(released.CHECKOUT))
    assert match["outcomes"] == [("won", "lost")[match["winner"]]] * 2
    for was, now in zip(before["matches"], after["matches"], strict=True):
        assert all(map(is_continued, was["hands"], now["hands"]))
    script = [in_any_order(to_record(hand)) for hand in lesson.HANDS]
    for game in guided:
        assert (game["outcomes"], list(map(in_any_order, game["hands"]))) == (["void"], script)
    assert new.run("migrate", "--check").returncode == 0
    assert "Traceback" not in new.log.read_text()
