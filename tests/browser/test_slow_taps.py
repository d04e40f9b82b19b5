"""A finger stays down for a while, and the page may be updated meanwhile."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import join
from tests.browser.test_evenings import found_and_plan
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


def note_update_with(visitor, words):
    visitor.page.evaluate(
        """(words) => document.addEventListener("mus:message", ({ detail }) => {
          window.told ||= JSON.stringify(detail).includes(words);
        })""",
        words,
    )


def test_two_who_tap_rematch_together_get_one(visit, server):
    ane, jon = people = gather(visit, server, ["Ane", "Jon"], length="game")
    to_the_result(people)
    note_update_with(jon, "Ready for a rematch")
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


def test_a_finger_on_the_page_does_not_keep_anyone_from_the_evenings_table(visit, server):
    ane = found_and_plan(visit, server, datetime.now(UTC) + timedelta(minutes=5), locale="en-GB")
    ane.hook("going").click()
    for name in ("Nerea", "Iker", "Jon"):
        friend = join(visit, ane.page.url, name)
        friend.hook("going").click()
        expect(ane.hook("evening")).to_contain_text(name)
    press_and_stop_time(friend, friend.hook("club-daily"))
    ane.hook("seat-drawn").click()
    friend.page.wait_for_url("**/r/**")


def test_a_line_is_sent_after_the_connection_dropped_during_a_press(visit, server):
    ane, jon = gather(visit, server, ["Ane", "Jon"])
    note_update_with(ane, "Kaixo")
    press_and_stop_time(ane, ane.hook("start"))
    jon.hook("chat-input").fill("Kaixo")
    jon.page.keyboard.press("Enter")
    ane.page.wait_for_function("() => window.told")
    ane.page.evaluate("dispatchEvent(new Event('offline'))")
    ane.page.mouse.move(0, 0)
    ane.page.mouse.up()
    expect(ane.page.locator("#chat .text")).to_have_text(["Kaixo"])
    ane.hook("chat-input").fill("Agur")
    ane.page.keyboard.press("Enter")
    ane.page.evaluate("dispatchEvent(new Event('online'))")
    expect(jon.page.locator("#chat .text")).to_have_text(["Kaixo", "Agur"])
