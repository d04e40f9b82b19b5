"""On a small phone and in a wordy language, a name pushes nothing out, and keeps what tells it apart."""

import pytest

from accounts.models import NAME_LENGTH
from tests.browser.test_with_friends import start
from tests.browser.visitor import gather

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
