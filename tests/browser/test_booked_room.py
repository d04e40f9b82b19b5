import pytest
from playwright.sync_api import expect

from tests.browser.visitor import play_to_the_end
from tests.rooms.sponsor import ADDRESS, NAMES

pytestmark = pytest.mark.sweep

OPEN_TWO = """
from games.engine.match import Length, Rules
from games.state.table import Setup
from rooms.services.bookings import open_booked_room
for _ in range(2):
    print(open_booked_room(Setup(Rules(target=25, length=Length.GAME))).get_absolute_url())
"""


def assert_clean(person):
    assert (person.clipped(), person.barriers()) == ([], [])


def test_four_play_one_booked_match_and_a_walkover_ends_another(visit, serve):
    server = serve(BOOKED_GRACE="9")
    first, second = (server.url + path for path in server.run("shell", "-c", OPEN_TWO).stdout.split()[-2:])
    people = [visit(first, timezone_id="Europe/Madrid") for _ in NAMES]
    ane, nerea, jon, _iker = people
    for person, name in zip(people, NAMES, strict=True):
        person.page.fill("[name=name]", name.split()[0])
        person.hook("watch").click()
    expect(ane.hook("starts-at")).to_contain_text("12:00")
    for person in (ane, jon):
        person.hook("ready").click()
    expect(nerea.page.locator("[data-ready]")).to_have_count(2)
    expect(ane.hook("ready")).to_be_in_viewport()
    assert_clean(ane)
    for person in people[1::2]:
        person.hook("ready").click()
    play_to_the_end(people)
    expect(ane.hook("rematch")).to_have_count(0)
    ane.hook("onward").click()
    ane.page.wait_for_url(f"**{ADDRESS}")

    for person in people:
        person.page.goto(second)
        person.hook("join").click()
        person.hook("ready").click()
    ane.page.wait_for_selector("#table")
    nerea.page.goto("about:blank")
    expect(ane.hook("absence")).to_contain_text(NAMES[1])
    expect(ane.hook("claim-walkover")).to_be_visible()
    # The countdown has run, and given way to the button.
    expect(ane.hook("grace")).to_contain_text("0:0")
    expect(ane.hook("grace")).to_be_hidden()
    assert_clean(ane)
    ane.hook("claim-walkover").click()
    ane.hook("confirm").click()
    nerea.page.goto(second)
    for person in people:
        expect(person.hook("ending")).to_contain_text("win by walkover")
    assert_clean(nerea)
