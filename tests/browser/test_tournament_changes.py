import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import create, fixtures, pairs_in, player, send, type_result

pytestmark = pytest.mark.sweep


def assert_clean(person):
    assert (person.clipped(), person.barriers()) == ([], [])


def test_a_claim_against_a_reported_result_is_judged_and_a_substitute_comes_in(visit, server):
    organiser, link = create(visit, server, "league", length="game")
    organiser.hook("draw").click()
    winners, losers = pairs_in(fixtures(organiser, "open").first)
    # The grace period begins again when a server starts, and the shortest that the form takes is a minute.
    with closing(sqlite3.connect(server.data_dir / "mus.sqlite3")) as database, database:
        database.execute("UPDATE tournaments_tournament SET grace_minutes = 0")
    organiser.page.goto(link + "rounds/1/")
    organiser.page.fill("[name=starts_at]", "2020-01-01T20:00")
    organiser.hook("save-times").click()
    reporter = player(visit, organiser, link, winners)
    reporter.hook("add-result").click()
    type_result(reporter, 1, 0)

    two = [player(visit, organiser, link, losers, index) for index in range(2)]
    for person in two:
        person.hook("play-online").click()
        person.hook("ready").click()
    two[0].hook("claim-walkover").click()
    expect(two[0].page.locator("#walkover")).to_contain_text("goes to the organiser")
    two[0].hook("confirm").click()
    for person in two:
        expect(person.hook("claim-referred")).to_contain_text("has gone to the organiser")
    assert_clean(two[0])

    expect(organiser.hook("claims")).to_be_visible()
    assert_clean(organiser)
    organiser.hook("judge-claim").click()
    expect(organiser.hook("claim")).to_contain_text("A result has also been reported")
    assert_clean(organiser)
    organiser.hook("turn-down").click()
    expect(two[0].hook("claim-walkover")).to_be_visible()
    send(organiser.hook("save-result"))
    expect(two[0].hook("ending")).to_contain_text("decided away from this table")

    organiser.page.goto(f"{link}pairs/{winners}/")
    played = fixtures(organiser, "done").inner_text()
    form = organiser.hook("substitute-form").first
    form.locator("summary").click()
    form.locator("[name=name]").fill("Zuriñe")
    assert_clean(organiser)
    form.locator("[name=name]").press("Enter")
    expect(organiser.page.locator("#pair-title")).to_contain_text("Zuriñe")
    assert fixtures(organiser, "done").inner_text() == played
