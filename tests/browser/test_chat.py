import pytest
from playwright.sync_api import expect

from rooms.limits import CHAT_LENGTH
from tests.browser.test_ways_out import BOLD
from tests.browser.test_with_friends import start
from tests.browser.visitor import gather, play_to_the_end

pytestmark = pytest.mark.sweep

SMALL_PHONE, WITH_KEYBOARD = {"width": 360, "height": 640}, {"width": 360, "height": 300}


def say(person, text):
    person.hook("chat-input").fill(text)
    person.page.keyboard.press("Enter")


def shows(person, text):
    expect(person.page.locator("#chat .text").get_by_text(text)).to_be_in_viewport(ratio=1)


def test_chat_stays_at_its_newest_line(visit, server):
    people = host, guest = gather(visit, server, ["Ane", "Jon"], length="game")
    host.page.set_viewport_size(SMALL_PHONE)
    for number in range(3):
        for person in people:
            say(person, f"{'A long story. ' * 8}{number}")
    say(guest, "the newest")
    host.hook("chat-input").click()
    host.page.set_viewport_size(WITH_KEYBOARD)
    shows(host, "the newest")

    host.page.set_viewport_size(SMALL_PHONE)
    start(people)
    host.page.click("#open-chat")
    host.hook("chat-input").click()
    host.page.set_viewport_size(WITH_KEYBOARD)
    shows(host, "the newest")
    say(host, "my own")
    shows(host, "my own")
    guest.page.click("#open-chat")
    say(guest, "the reply")
    shows(host, "the reply")

    host.page.set_viewport_size(SMALL_PHONE)
    host.page.keyboard.press("Escape")
    play_to_the_end(people, BOLD)
    host.page.click("#change-partners")
    expect(host.hook("start")).to_be_visible()
    host.hook("chat-input").scroll_into_view_if_needed()
    shows(host, "the reply")


def test_lines_sent_on_a_dead_link_arrive_once_and_in_order_and_a_refused_one_comes_back(visit, server):
    host, guest = gather(visit, server, ["Ane", "Jon"])
    expect(guest.page.locator("#seating")).to_contain_text("Jon")
    say(guest, "alive")
    expect(guest.page.locator("#chat .text")).to_have_text(["alive"])
    guest.page.evaluate(
        "() => { window.realSend = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }"
    )
    say(guest, "first")
    say(guest, "second")
    expect(guest.page.locator("#chat .pending")).to_have_count(2)
    guest.page.evaluate("WebSocket.prototype.send = realSend; dispatchEvent(new Event('offline'))")
    for person in (host, guest):
        expect(person.page.locator("#chat .text")).to_have_text(["alive", "first", "second"])

    say(guest, too_long := "a" * (CHAT_LENGTH + 1))
    expect(guest.hook("chat-input")).to_have_value(too_long)
    expect(guest.page.locator("#chat .pending")).to_have_count(0)
