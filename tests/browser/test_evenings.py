from datetime import UTC, datetime, timedelta
from functools import partial
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
import vobject
from playwright.sync_api import expect

from tests.browser import pushes
from tests.browser.test_clubs import LONGEST, NINE
from tests.browser.test_everyone_can_play import check_in_every_language
from tests.browser.visitor import play_to_the_end
from tests.notifications.conftest import server_in, service, site  # noqa: F401
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep

MADRID, BUENOS_AIRES = "Europe/Madrid", "America/Argentina/Buenos_Aires"
SMALLEST = {"width": 320, "height": 568}


@pytest.fixture(scope="module")
def chromium_flags():
    return pushes.CHROMIUM_FLAGS


@pytest.fixture
def visit(visit):
    """With a 24-hour clock."""
    return partial(visit, locale="en-GB")


@pytest.fixture
def soon():
    return datetime.now(UTC) + timedelta(minutes=30)


def clock_in(zone, at):
    return f"{at.astimezone(ZoneInfo(zone)):%H:%M}"


def found_and_plan(visit, server, at, place="", **options):
    ane = visit(server.url + "/clubs/", timezone_id=MADRID, **options)
    ane.page.fill("[name=club_name]", "Los del fondo")
    ane.page.fill("[name=name]", NINE[0])
    with ane.page.expect_response("**/time-zone/"):
        ane.hook("create-club").click()
    # The list is about to be drawn again in her zone, and a click at that moment would be lost.
    ane.page.reload()
    ane.hook("plan-evening").click()
    ane.page.fill("[name=starts_at]", f"{at.astimezone(ZoneInfo(MADRID)):%Y-%m-%dT%H:%M}")
    ane.page.check("[name=weekly]")
    ane.page.fill("[name=place]", place)
    ane.hook("save-evening").click()
    expect(ane.hook("evening")).to_contain_text(clock_in(MADRID, at))
    return ane


def test_nine_in_madrid_and_buenos_aires_are_reminded_seated_and_rotated(visit, site, service, soon):  # noqa: F811
    ane = found_and_plan(visit, site, soon, **pushes.ALLOWED)
    club = ane.page.url
    ane.page.goto(club + "settings/")
    ane.choose(length="game", target="25")
    ane.hook("save-terms").click()
    ane.page.goto(site.url)
    ane.hook("going").click()
    expect(ane.hook("evening")).to_contain_text("Ane · 3 more needed for a table")
    ane.hook("open-evening").click()
    message = unquote(ane.hook("evening-link").get_by_text("WhatsApp").get_attribute("href"))
    assert f"{clock_in(MADRID, soon)} (Madrid time) · Online · 3 more needed for a table" in message

    people = {"Ane": ane}
    for name, zone in zip(NINE[1:], (BUENOS_AIRES, MADRID) * 4, strict=True):
        options = pushes.ALLOWED if name == NINE[1] else {}
        friend = people[name] = visit(message.split()[-1], timezone_id=zone, **options)
        friend.page.fill("[name=name]", name)
        friend.hook("join-club").click()
        expect(friend.hook("evening")).to_contain_text(clock_in(zone, soon))
        friend.hook("going").click()
        expect(friend.hook("evening")).to_contain_text(name)
    feed = friend.page.request.get(site.url + friend.hook("calendar").get_attribute("href")).text()
    assert vobject.readOne(feed).vevent.dtstart.value == soon.replace(second=0, microsecond=0)

    ane.page.goto(site.url)
    phones = {ane: service.phone(), people[NINE[1]]: service.phone()}
    for one, phone in phones.items():
        pushes.subscribe_as(one, phone)
        one.hook("offer-notifications").click()
        one.hook("turn-on").click()
        expect(one.hook("device")).to_contain_text("This device")
    for (one, phone), zone in zip(phones.items(), (MADRID, BUENOS_AIRES), strict=True):
        wait_until(lambda phone=phone: phone.messages)
        [reminder] = pushes.deliver(one, phone.messages[0])
        assert f"{clock_in(zone, soon)} · Online\n2 full tables, 3 more needed" in reminder["body"]
        one.page.goto(pushes.tap(one))

    def seat_a_round(by):
        """Returns the name of whoever sits it out."""
        earlier = {one.page.url for one in people.values()}
        expect(by.hook("seating")).to_contain_text("9 ready to play")
        by.hook("seat-drawn").click()
        tables = {}
        for name, one in people.items():
            one.page.wait_for_url(lambda url: "/r/" in url and url not in earlier)
            one.page.locator("#seating").wait_for()
            tables.setdefault(one.page.url, []).append(name)
        four, five = sorted(tables.values(), key=len)
        assert (len(four), len(five)) == (4, 5)
        seats = people[five[0]].page.locator("#seating .pairs").inner_text()
        [ninth] = [name for name in five if name not in seats]
        return ninth, four

    first, four = seat_a_round(ane)
    players = [people[name] for name in four]
    expect(players[0].page.locator("#patronage")).to_contain_text("The next match counts for the ranking")
    next(one for one in players if one.hook("start").count()).hook("start").click()
    play_to_the_end(players)

    players[0].hook("next-round").click()
    second, _four = seat_a_round(players[0])
    assert second != first
    ane.page.goto(club)
    expect(ane.hook("club-table")).to_have_count(2)
    ane.hook("see-tables").click()
    expect(ane.hook("sitting-out")).to_contain_text([second, first])
    expect(ane.hook("summary").locator("tbody tr")).to_have_count(4)
    assert [phone.posts for phone in phones.values()] == [1, 1]


def test_an_evening_at_the_bar_fits_the_smallest_phone_in_every_language(visit, server, soon):
    ane = found_and_plan(visit, server, soon, "Sociedad Gure Txokoa, segunda planta", viewport=SMALLEST)
    club, page = ane.page.url, ane.page
    for name in (LONGEST, *NINE[2:]):
        page.goto(club + "results/new/")
        page.get_by_text("Is someone missing from the list?").click()
        page.fill("[name=new_name]", name)
        page.click("[name=add_name]")
        page.locator(".news").wait_for()
    page.goto(club)
    ane.hook("going").click()
    expect(ane.hook("going")).to_have_attribute("aria-pressed", "true")
    ane.hook("open-evening").click()
    expect(ane.hook("name-going")).to_have_count(8)
    for button in ane.hook("name-going").all():
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
    expect(ane.hook("missing")).to_have_text("2 full tables, 3 more needed for another")
    night = page.url
    check_in_every_language(ane, "answers")
    for name, path in {
        "club": club,
        "move": night + "move/",
        "change": night + "../change/",
        "roll": night + "seat/",
    }.items():
        page.goto(path)
        check_in_every_language(ane, name)

    ane.hook("seat-balanced").click()
    first, second = (ane.hook("sitting").nth(index) for index in range(2))
    second.locator("[name=games_a]").fill("2")
    other_tab = page.context.new_page()
    other_tab.goto(night)
    other_tab.locator("[name=games_a]").first.fill("3")
    other_tab.locator("[name=games_b]").first.fill("1")
    other_tab.locator("[data-test=save-result]").first.click()
    expect(first.locator(".won b")).to_have_text("3")
    expect(second.locator("[name=games_a]")).to_have_value("2")
    expect(second.locator("[name=games_a]")).to_be_focused()
    other_tab.close()
    check_in_every_language(ane, "tables")

    page.goto(club)
    ane.hook("calendar").click()
    expect(ane.hook("subscribe")).to_be_visible()
    check_in_every_language(ane, "calendar")
