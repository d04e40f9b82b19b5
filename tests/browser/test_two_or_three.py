import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import found
from tests.browser.test_ways_out import BOLD
from tests.browser.test_with_friends import start
from tests.browser.visitor import gather, play_to_the_end

pytestmark = pytest.mark.sweep

SMALL_PHONE = {"width": 320, "height": 568}


def test_two_choose_sides_and_a_third_makes_them_take_turns(visit, server):
    ane, jon = gather(visit, server, ["Ane", "Jon"], length="game")
    ane.page.set_viewport_size(SMALL_PHONE)
    jon.hook("against").press("Enter")
    expect(ane.hook("against")).to_have_attribute("aria-pressed", "true")
    expect(ane.page.locator('.place[data-seat="1"]')).to_contain_text("Jon")
    assert ane.barriers() + ane.clipped() == []

    nerea = visit(ane.page.url)
    nerea.page.fill("[name=name]", "Nerea")
    nerea.hook("join").click()
    expect(ane.hook("sides")).to_have_count(0)
    start(people := [ane, jon, nerea])
    ane.hook("menu").click()
    expect(ane.hook("leave")).to_be_in_viewport(ratio=0.99)
    ane.page.keyboard.press("Escape")

    play_to_the_end(people, BOLD)
    expect(ane.hook("next-match")).to_contain_text("against Ane and a computer")
    expect(ane.hook("rematch")).to_be_in_viewport(ratio=0.99)
    assert sorted(ane.page.locator(".tally th").all_inner_texts()) == ["Ane", "Jon", "Nerea"]
    for person in people:
        person.hook("rematch").click()
    expect(jon.page.locator(".seat.top .name")).to_have_text("Nerea")


def test_a_clubs_lobby_with_free_seats_opens_on_its_invitation(visit, server):
    ane = found(visit, server)
    ane.page.set_viewport_size(SMALL_PHONE)
    ane.hook("open-table").click()
    ane.page.wait_for_url("**/r/**")
    expect(ane.page.locator(".invite").get_by_role("link", name="WhatsApp")).to_be_in_viewport(ratio=0.99)


def test_the_news_of_a_claim_goes_away_by_itself(visit, server):
    ane, _jon = gather(visit, server, ["Ane", "Jon"])
    elsewhere = visit(ane.page.url)
    elsewhere.page.get_by_role("button", name="I am Jon").click()
    ane.hook("approve").click()
    expect(elsewhere.hook("claim-news")).to_contain_text("You have your place")
    expect(elsewhere.hook("claim-news")).to_have_count(0)
