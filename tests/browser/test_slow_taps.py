"""A finger stays down for a while, and the page may be updated meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_ways_out import to_the_result
from tests.browser.visitor import gather

pytestmark = pytest.mark.sweep


def press_and_stop_time(visitor, button):
    """The page's timers stand still, so that the press is not too long however slow the test is."""
    button.hover()
    visitor.page.evaluate("""() => {
      const start = setTimeout;
      window.setTimeout = () => 0;
      addEventListener("pointerup", () => (window.setTimeout = start), true);
    }""")
    visitor.page.mouse.down()


def test_two_who_tap_rematch_together_get_one(visit, server):
    ane, jon = people = gather(visit, server, ["Ane", "Jon"], length="game")
    to_the_result(people)
    jon.page.evaluate("""() => document.addEventListener("mus:message", ({ detail }) => {
      window.told ||= JSON.stringify(detail).includes("Ready for a rematch");
    })""")
    press_and_stop_time(jon, jon.hook("rematch"))
    ane.hook("rematch").click()
    jon.page.wait_for_function("() => window.told")
    jon.page.mouse.up()
    for person in people:
        expect(person.page.locator("#table")).not_to_have_attribute("data-phase", "over")


def test_a_guest_joins_while_another_comes_in(visit, server):
    [ane] = gather(visit, server, ["Ane"])
    jon, nerea = visit(ane.page.url), visit(ane.page.url)
    jon.page.fill("[name=name]", "Jon")
    jon.page.evaluate("""() => document.addEventListener("htmx:afterRequest", ({ detail }) => {
      window.told ||= detail.xhr.status === 200;
    })""")
    press_and_stop_time(jon, jon.hook("join"))
    nerea.hook("join").click()
    jon.page.wait_for_function("() => window.told")
    jon.page.mouse.up()
    expect(ane.page.locator("#seating")).to_contain_text("Jon")


def test_a_press_that_never_ends_holds_back_nothing_for_good(visit, server):
    ane, jon = gather(visit, server, ["Ane", "Jon"])
    ane.hook("start").hover()
    ane.page.mouse.down()
    jon.page.click("#sit-1")
    expect(ane.page.locator('.place[data-seat="1"]')).to_contain_text("Jon")
