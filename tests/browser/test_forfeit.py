import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import NINE, found, join
from tests.browser.visitor import play_to_the_end

pytestmark = pytest.mark.sweep


def test_every_seat_is_told_the_clubs_result_after_a_player_stands_up(visit, server):
    ane = found(visit, server)
    link = ane.page.url
    ane.page.goto(link + "settings/")
    ane.choose(length="game", target="25")
    ane.hook("save-terms").click()
    ane.page.goto(link)
    ane.hook("open-table").click()
    friends = jon, nerea, iker = [join(visit, link, name) for name in NINE[1:4]]
    for friend in friends:
        friend.hook("sit").click()
        friend.page.wait_for_selector("#room:not([inert])")
    expect(ane.page.locator("#patronage")).to_contain_text("The next match counts for the ranking")
    ane.hook("start").click()

    jon.page.wait_for_selector("#table")
    jon.hook("menu").click()
    jon.hook("stand-up").click()
    for person in (ane, *friends):
        expect(person.page.locator("#log")).to_contain_text("so their pair lost it")
        expect(person.page.locator("#table-patronage")).to_contain_text("The result is in the ranking")
    play_to_the_end([ane, nerea, iker])
    for person, headline in ((ane, "They win"), (jon, "They win"), (nerea, "You win!"), (iker, "You win!")):
        expect(person.page.locator("#result-title")).to_contain_text(headline)
    ane.page.goto(link)
    expect(ane.page.locator("[data-result]")).to_contain_text("Lost because")
