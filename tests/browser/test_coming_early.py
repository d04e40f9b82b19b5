import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournament_signal import forgive_the_signal
from tests.browser.test_tournaments import create, fixtures, pairs_in, player

pytestmark = pytest.mark.sweep

START_SOON = """
from datetime import timedelta
from mus_site.loadtest.organiser import time_round
time_round("{code}", timedelta(seconds=10))
"""


def test_four_who_came_early_are_dealt_at_the_time_though_the_server_restarts(visit, server):
    organiser, link = create(visit, server, "league", length="game")
    organiser.hook("draw").click()
    pairs = pairs_in(fixtures(organiser, "open").first)
    organiser.page.goto(link + "rounds/1/")
    organiser.page.fill("[name=starts_at]", "2090-01-01T20:00")
    organiser.hook("save-times").click()
    four = [player(visit, organiser, link, pair, index) for pair in pairs for index in range(2)]
    for person in four:
        person.hook("play-online").click()
        expect(person.hook("early")).to_contain_text("Time until this match starts")
        expect(person.hook("early").get_by_role("timer")).to_have_text(re.compile(r"^\d+ days$"))
        person.hook("ready").click()
    first, second, *_ = four
    expect(first.page.locator("[data-ready]")).to_have_count(4)
    second.hook("start-early").press("Enter")
    expect(first.hook("willing")).to_be_visible()
    assert (first.clipped(), first.barriers()) == ([], [])

    server.kill()
    assert server.run("shell", "-c", START_SOON.format(code=link.split("/")[-2])).returncode == 0
    server.start()
    for person in four:
        person.page.locator("#table[data-phase=mus]").wait_for()
    forgive_the_signal(organiser, *four)
