import json

import pytest

from games import services
from rooms.realtime import database_queue
from rooms.sockets.feed import Feed
from rooms.state import snapshot
from tests.scripts import CUT, QUIET, WIN, go_on, play, unlocked
from tests.sockets import Page
from tests.tables import redeal, say


def regions_by_frame(update):
    return [{name: html for name, _, html in frame.get("parts", ())} for frame in update.get("frames", ())]


def test_an_unlock_comes_after_the_cards_and_the_count_and_only_to_its_owner(
    playing_room, host, rival, settings
):
    settings.MUS_PACE = 1
    table = go_on(redeal(playing_room.match_id), f"{CUT}, 0 ordago")
    feeds = [Feed(host.pk), Feed(rival.pk)]
    for feed in feeds:
        assert "Solomillo" not in json.dumps(feed.update(snapshot.load(playing_room.pk)), default=str)

    services.call(table, rival.pk, table.prompt, "quiero")
    ended = snapshot.load(playing_room.pk)
    mine, theirs = (feed.update(ended) for feed in feeds)
    *film, last = regions_by_frame(mine)
    assert any('data-card="1c"' in frame.get("holding-1", "") for frame in film)
    assert "Solomillo" not in str([film, mine.get("parts"), theirs])
    assert "Solomillo" in last["unlocks"]

    assert "Solomillo" not in str(feeds[0].update(ended))
    assert "Solomillo" not in str(Feed(host.pk).update(ended)), "a reload announces nothing again"


def test_unlocks_wait_for_the_end_of_their_game_and_are_not_told_again_after_the_next(playing_room, host):
    def told():
        return {key for owner, key in snapshot.load(playing_room.pk).unlocks if owner == host.pk}

    table = play(redeal(playing_room.match_id), QUIET)
    earned = unlocked(host)
    assert (bool(earned), told()) == (True, set())
    table = play(table, WIN)
    first_game = unlocked(host)
    assert earned < told() == first_game
    play(table, WIN, score=(0, 0))
    assert told() == unlocked(host) - first_game


@pytest.mark.django_db(transaction=True)
async def test_the_call_that_ends_a_game_brings_its_unlocks_to_the_page(playing_room, host):
    await database_queue.run(redeal, playing_room.match_id)
    table = await database_queue.run(say, playing_room.match_id, CUT, "0 paso", "1 ordago")
    page = Page(playing_room, host)
    await page.open()
    await page.settle()
    await page.send(type="call", call="quiero", prompt=table.prompt)
    await page.settle()
    assert "Quiero!" in page.regions["unlocks"]
    await page.close()
