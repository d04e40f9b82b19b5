"""On a small phone and in a wordy language, a name pushes nothing out, and keeps what tells it apart."""

import pytest
from playwright.sync_api import expect

from accounts.models import NAME_LENGTH
from tests.browser.test_ways_out import BOLD
from tests.browser.test_with_friends import start
from tests.browser.visitor import gather, play_to_the_end

pytestmark = pytest.mark.sweep

SMALL_PHONE = {"width": 360, "height": 640}
LONG, WIDE = "Francisco Javier", "W" * NAME_LENGTH

_END_SHOWS = """(name) => {
  const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
  const last = texts.lastChild();
  const end = new Range();
  end.setStart(last, last.length - 1);
  end.setEnd(last, last.length);
  return end.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1;
}"""


def on_a_small_phone_in_spanish(person):
    person.speak("es")
    person.page.set_viewport_size(SMALL_PHONE)
    person.page.reload()
    return person.page


def test_a_namesakes_number_shows_however_long_the_name(visit, server):
    people = host, _guest = gather(visit, server, [LONG, LONG.replace("a", "á")])
    page = on_a_small_phone_in_spanish(host)
    listed = page.locator("#seating bdi", has_text="(2)")
    assert listed.evaluate(_END_SHOWS)
    start(people)
    assert page.locator(".seat.top .name bdi", has_text="(2)").evaluate(_END_SHOWS)


def test_the_hosts_list_has_room_for_the_names(visit, server):
    host, _guest = gather(visit, server, ["Ane", "Alejandro"])
    page = on_a_small_phone_in_spanish(host)
    host.hook("menu").click()
    name = page.locator("#people bdi", has_text="Alejandro")
    assert name.evaluate(_END_SHOWS)
    assert name.bounding_box()["height"] < 24


def test_a_wide_name_stays_inside_its_button_and_its_notice(visit, server):
    people = host, wide, _third, _fourth = gather(visit, server, ["Ane", WIDE, "Jon", "Iker"])
    watcher = visit(host.page.url)
    page = on_a_small_phone_in_spanish(watcher)
    assert watcher.clipped() == []
    watcher.hook("watch").click()
    start(people)
    for width, height in ((844, 390), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        for seat in range(4):
            expect(page.locator(f"#claim-{seat}")).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size(SMALL_PHONE)
    wide.hook("menu").click()
    wide.hook("leave").click()
    expect(page.locator("#toasts > *", has_text=WIDE)).to_be_in_viewport(ratio=1)


def test_a_pair_that_begins_with_an_arabic_name_reads_from_left_to_right(visit, server):
    (host,) = gather(visit, server, ["سلمى"], length="game")
    expect(host.page.locator("#seating")).to_contain_text("سلمى")
    watcher = visit(host.page.url)
    watcher.hook("watch").click()
    start([host])
    play_to_the_end([host], BOLD)
    for pair in (watcher.page.locator(".pair-name bdi"), host.page.locator(".tally bdi")):
        expect(pair.filter(has_text="سلمى")).to_have_css("direction", "ltr")
    watcher.page.goto(server.url)
    expect(watcher.page.locator(".open-table bdi")).to_have_css("direction", "ltr")
