"""Each way out of a table, followed to the page on which it lands."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_with_friends import start
from tests.browser.visitor import STEADY, gather, play_to_the_end, play_until

pytestmark = pytest.mark.sweep

BOLD = ("continue", "no_hay_mus", "descarte", "quiero", "ordago")


def dawdle(person):
    """The answer to leaving comes after the socket has closed, as on a slow link."""

    def late(route):
        response = route.fetch(max_redirects=0)
        person.page.wait_for_timeout(300)
        route.fulfill(response=response)

    person.page.route("**/leave/", late)


def leave(person, server):
    dawdle(person)
    person.hook("menu").click()
    person.hook("leave").click()
    expect(person.hook("play-computer")).to_be_visible()
    assert person.page.url == f"{server.url}/"


def to_the_result(people):
    start(people)
    play_to_the_end(people, BOLD)


def test_going_home_keeps_a_match_a_new_one_asks_and_giving_up_lands_at_home(player, server):
    assert player.act(STEADY, player.turn())
    player.turn()
    player.hook("menu").click()
    player.page.locator("#menu").get_by_role("link", name="Home").click()
    player.hook("play-computer").click()
    assert player.barriers() == []
    player.hook("resume").click()
    assert player.turn()["prompt"].startswith("1.")

    player.page.goto(server.url)
    player.hook("play-computer").click()
    player.hook("confirm").click()
    assert player.turn()["prompt"].startswith("2.")
    leave(player, server)
    expect(player.hook("resume")).to_have_count(0)


def test_the_home_page_leads_back_to_the_result_and_on_to_the_rematch(player, server):
    play_to_the_end([player], BOLD)
    player.page.locator("#result").get_by_role("link", name="Home").click()
    expect(player.hook("review")).to_be_visible()
    player.hook("result").click()
    expect(player.page.locator("#result-title")).to_be_visible()
    player.page.go_back()
    player.hook("rematch").click()
    assert player.turn()["prompt"].startswith("2.")


def test_leaving_lands_at_home_from_the_lobby_the_table_and_the_result(visit, server):
    host, early, middle, late = gather(visit, server, ["Ane", "Jon", "Nerea", "Iker"], length="game")
    leave(early, server)
    start([host, middle, late])
    leave(middle, server)
    expect(host.page.locator("#log")).to_contain_text("Nerea has left. A computer takes the seat.")
    play_to_the_end([host, late], BOLD)
    host.hook("rematch").click()
    leave(late, server)
    expect(host.page.locator("#result-title")).to_have_count(0)


def test_a_rematch_waits_for_a_review_and_starts_when_its_reader_goes_home(visit, serve):
    people = host, guest = gather(visit, serve(MUS_PACE="0.05"), ["Ane", "Jon"], length="game")
    to_the_result(people)
    host.hook("rematch").click()
    with guest.page.context.expect_page():
        guest.hook("review").click()
    expect(host.page.locator("#result")).to_contain_text("Waiting for Jon")

    # The result must be gone by the time that the deal begins.
    count = 'window.left = document.querySelectorAll(".result").length'
    host.page.evaluate(f'document.addEventListener("mus:mode", () => {{ {count} }})')
    guest.page.locator("#result").get_by_role("link", name="Home").click()
    expect(host.page.locator("#seat-2 .status")).to_have_text("stand-in")
    assert host.page.evaluate("left") == 0


def test_one_stands_up_and_a_newcomer_plays_the_rematch(visit, server):
    people = host, guest = gather(visit, server, ["Ane", "Jon"], length="game")
    to_the_result(people)
    guest.hook("menu").click()
    guest.hook("stand-up").click()
    expect(guest.hook("rematch")).to_have_count(0)

    newcomer = visit(host.page.url)
    newcomer.page.fill("[name=name]", "Nerea")
    newcomer.hook("join").click()
    expect(newcomer.hook("next-match")).to_contain_text("You have a seat.")
    expect(host.hook("next-match")).to_contain_text("Ane and Nerea")
    newcomer.turn()
    assert newcomer.barriers() == []
    for person in (host, newcomer):
        person.hook("rematch").click()
    expect(newcomer.page.locator("#table")).to_have_attribute("data-viewer", "2")
    expect(guest.page.locator("#table.watched")).to_be_visible()


def test_a_removed_player_and_a_refused_claimant_are_told(visit, server):
    host, guest = gather(visit, server, ["Ane", "Jon"])
    host.hook("menu").click()
    host.page.click("#lock")
    expect(host.page.locator("#lock")).to_have_text("Unlock the room")
    host.page.get_by_role("button", name="Remove Jon").click()
    expect(guest.page.get_by_role("alert")).to_contain_text("The host has removed you")
    guest.errors.clear()  # The page's status is 403.
    host.page.keyboard.press("Escape")

    stranger = visit(host.page.url)
    requests = []
    stranger.page.on("request", lambda request: requests.append(request.method))
    stranger.page.locator("[name=name]").press("Enter")
    stranger.hook("claim").click()
    host.page.get_by_role("button", name="No", exact=True).click()
    expect(stranger.hook("claim-news")).to_contain_text("said no")
    assert requests.count("POST") == 1

    stranger.hook("claim").click()
    stranger.hook("stop-asking").click()
    expect(stranger.hook("play-computer")).to_be_visible()
    expect(host.hook("approve")).to_have_count(0)


def test_an_open_sheet_or_menu_shows_the_turn_and_the_clock(visit, server):
    host = visit(server.url)
    host.hook("create-room").click()
    host.page.click("#more-options summary")
    host.choose(turn_clock="60")
    start([host])
    play_until([host], lambda: host.look()["calls"], ())
    for opener in ("#open-chat", "#open-senas", "#open-help", "#open-menu"):
        host.page.click(opener)
        flag = host.page.locator(".turn-flag:visible")
        expect(flag).to_have_text(re.compile(r"Your turn!\d+"))
        assert host.clipped() == []
        flag.click()
        expect(flag).to_have_count(0)


def test_the_wait_at_a_locked_door_keeps_off_the_edges_of_a_phone(visit, server):
    (host,) = gather(visit, server, ["Ane"])
    host.hook("menu").click()
    host.page.click("#lock")
    expect(host.page.locator("#lock")).to_have_text("Unlock the room")
    stranger = visit(host.page.url)
    stranger.hook("claim").click()
    assert stranger.page.locator("#stage .notice").bounding_box()["x"] >= 8
