import os
import re
from datetime import datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import play_to_the_end, play_until

pytestmark = pytest.mark.sweep

#: Its games are short, and so are their reviews.
BOLD = ("continue", "mus", "descarte", "envido 5", "quiero")
SECRET = "one site's secret"
NAMES = {"es": "Begoña", "eu": "Mariamagdalenaetxeberria", "fr": "Peio", "en": "Ane"}
TITLES = {"es": "El juego del día", "eu": "Eguneko ustela", "fr": "La manche du jour", "en": "The daily game"}
#: Where it is about noon, so that no midnight comes during a test.
NOON_ZONE = f"Etc/GMT{datetime.now(ZoneInfo('UTC')).hour - 12:+d}"


def sit_down(visitor, server):
    visitor.page.goto(server.url)
    visitor.hook("daily").click()
    visitor.hook("play-daily").click()
    visitor.turn()
    return visitor


def check(visitor, name):
    for width, height in ((1440, 900), (320, 568), (390, 844)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert visitor.clipped() == [], (name, width)
        if folder := os.environ.get("MUS_SHOTS"):
            visitor.page.screenshot(path=f"{folder}/daily-{name}-{width}.png", full_page=True)


def download(visitor):
    visitor.hook("review").click()
    return visitor.page.request.get(visitor.origin + visitor.hook("download").get_attribute("href")).text()


def test_four_friends_play_share_and_see_their_clubs_table_each_in_their_language(visit, serve):
    server = serve(MUS_SECRET_KEY=SECRET)
    link, scores = server.url + "/clubs/", set()
    for played, (language, name) in enumerate(NAMES.items(), 1):
        friend = visit(link, locale=language, timezone_id=NOON_ZONE, permissions=["clipboard-read"])
        page = friend.page
        page.fill("[name=name]", name)
        if played == 1:
            page.fill("[name=club_name]", "Los del fondo")
        friend.hook("create-club" if played == 1 else "join-club").click()
        friend.hook("ranking").wait_for()
        link = page.url
        friend.hook("club-daily").click()
        expect(page.locator("h1")).to_have_text(TITLES[language])
        expect(friend.hook("daily-line")).to_have_count(0)
        check(friend, f"start-{language}")

        play_to_the_end([sit_down(friend, server)], BOLD)
        expect(friend.hook("rematch")).to_have_count(0)
        check(friend, f"table-{language}")
        friend.hook("daily-result").click()
        expect(friend.hook("daily-score")).to_be_visible(timeout=120_000)
        expect(friend.hook("daily-par")).to_have_text(re.compile(r"\d"), timeout=120_000)
        page.wait_for_load_state()
        expect(friend.hook("daily-moment")).to_be_visible()
        expect(friend.hook("daily-line")).to_have_count(played)
        expect(friend.hook("week-line")).to_have_count(played)
        expect(page.locator(".day-table .mine")).to_contain_text([name, name])
        scores.add(friend.hook("daily-score").inner_text().replace(",", "."))
        check(friend, f"result-{language}")

        message = unquote(friend.hook("share-daily").get_attribute("href").partition("?text=")[2])
        heading, symbols, _outcome, address = message.splitlines()
        assert (TITLES[language] in heading, address) == (True, server.url + "/daily/")
        assert re.fullmatch("[🟩🟥⬜]+", symbols)
        friend.hook("copy-daily").click()
        expect(page.locator("#toasts > *")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == message
    assert len(scores) == 1
    assert friend.barriers() == []
    page.goto(server.url)
    expect(friend.hook("daily-streak")).to_have_text("Streak: 1 day")
    check(friend, "home")


def test_the_same_play_gives_the_same_records_in_another_process_and_across_a_restart(visit, serve):
    steady, shaken = servers = [serve(MUS_SECRET_KEY=SECRET, SEED=seed) for seed in "ab"]
    one, other = (sit_down(visit(server.url, timezone_id=NOON_ZONE), server) for server in servers)
    play_until([other], lambda: other.look()["prompt"].split(".")[1] != "1", BOLD)
    shaken.kill()
    shaken.start()
    sit_down(other, shaken)
    play_to_the_end([one, other], BOLD)
    other.forgive_lost_connections()
    records = download(one)
    assert len(records.splitlines()) > 1
    assert (download(other), one.origin) == (records, steady.url)


def test_a_newcomer_far_from_greenwich_gets_their_own_date_and_practises_the_day_before(visit, server):
    # At any hour, one of the two has another date than the server.
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour >= 11 else "Etc/GMT+12"
    visitor = visit(server.url + "/daily/", timezone_id=zone)
    today = datetime.now(ZoneInfo(zone)).date()
    expect(visitor.hook("daily-date")).to_have_attribute("datetime", today.isoformat())
    assert visitor.barriers() == []
    visitor.hook("earlier-month").press("Enter")
    visitor.page.wait_for_url("**month=**")
    visitor.page.locator("[data-day]").last.press("Enter")
    expect(visitor.hook("practice-mark")).to_be_visible()
    visitor.hook("practise-daily").press("Enter")
    visitor.turn()
    visitor.hook("menu").click()
    expect(visitor.hook("terms")).to_contain_text("Practice")
    visitor.hook("leave").click()
    expect(visitor.hook("daily")).to_contain_text("The same cards for everyone")


def test_a_days_address_goes_by_the_devices_date_and_so_does_a_tab_left_overnight(visit, server):
    east = datetime.now(ZoneInfo("Pacific/Kiritimati"))
    # The server was last told of a zone that is always a day or two behind.
    visitor = visit(f"{server.url}/daily/{east.date()}/?zone=Etc/GMT%2B12", timezone_id="Pacific/Kiritimati")
    expect(visitor.hook("daily-date")).to_have_attribute("datetime", east.date().isoformat())
    visitor.errors[:] = [error for error in visitor.errors if "404" not in error]

    page = visitor.page
    page.wait_for_load_state()
    page.clock.set_fixed_time(east + timedelta(days=1))
    with page.expect_navigation() as reloaded:
        page.evaluate("setTimeout(() => document.dispatchEvent(new Event('visibilitychange')))")
    assert (reloaded.value.status, reloaded.value.url) == (200, page.url)
