import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import found, join
from tests.browser.visitor import choose

pytestmark = pytest.mark.sweep

SIZES = [(320, 568), (360, 640), (375, 553), (390, 844), (844, 390), (1440, 900)]


def top(locator):
    return locator.bounding_box()["y"]


def test_a_newcomer_sees_the_ways_to_play_and_to_learn_without_scrolling(visit, server):
    visitor = visit(server.url)
    page = visitor.page
    for language in ("es", "eu", "fr", "en"):
        page.goto(f"{server.url}/{language}/")
        expect(page.locator("[type=radio]:visible")).to_have_count(0)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for hook in ("play-computer", "terms", "create-room", "learn"):
                expect(visitor.hook(hook)).to_be_in_viewport(ratio=0.99)
            assert visitor.clipped() == [], (language, width)

        page.set_viewport_size({"width": 320, "height": 568})
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert visitor.clipped() == [], language
    assert visitor.barriers() == []


def test_the_folded_line_follows_the_choices_and_the_match_has_them(visit, server):
    visitor = visit(server.url)
    visitor.hook("settings").press("Enter")
    visitor.choose(level="hard", reyes=4)
    visitor.hook("settings").press("Enter")
    line = "4 reyes · 40 piedras · First to 2 games · With señas · Computers: Hard"
    expect(visitor.hook("terms")).to_have_text(line)
    expect(visitor.page.locator("#setup")).to_be_hidden()
    visitor.hook("play-computer").click()
    visitor.hook("menu").click()
    expect(visitor.hook("terms")).to_have_text(line)


def test_what_is_waiting_comes_first(player, server):
    player.turn()
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.page.goto(server.url)
    tops = [top(player.hook(hook)) for hook in ("resume", "play-computer", "create-room", "learn")]
    assert (tops, tops[0] < 120) == (sorted(tops), True)
    assert player.barriers() == []


_NAVIGATION = """links => links.map(link => {
  const { top, width, right } = link.getBoundingClientRect();
  return [top, Boolean(link.innerText.trim()) && width >= 44 && right <= innerWidth];
})"""


def test_the_navigation_has_its_words_on_one_line_and_reaches_the_achievements(visit, server):
    ane = found(visit, server)
    page, club = ane.page, ane.page.url
    for size in ("large", "normal"):
        for language in ("es", "eu", "fr", "en"):
            page.goto(f"{server.url}/{language}/")
            page.evaluate("size => (document.body.dataset.size = size)", size)
            for width in (320, 360, 390, 844):
                page.set_viewport_size({"width": width, "height": 640})
                links = page.locator(".site-header a:visible").evaluate_all(_NAVIGATION)
                assert all(fits for _, fits in links), (size, language, width)
                assert max(top for top, _ in links) < 20, (size, language, width)
    page.set_viewport_size({"width": 320, "height": 568})
    ane.hook("my-club").click()
    expect(page).to_have_url(club)
    page.get_by_role("link", name="Statistics").click()
    page.locator("main a[href='/achievements/']").first.click()
    expect(page.locator("h1")).to_have_text("Achievements")


def test_an_open_home_page_offers_the_seat_when_a_friend_sits_down(visit, server):
    ane = found(visit, server)
    koldo = join(visit, ane.page.url, "Koldo")
    ane.page.set_viewport_size({"width": 360, "height": 640})
    ane.page.goto(server.url)
    ane.hook("code-input").fill("half typed")
    koldo.hook("open-table").click()
    expect(ane.hook("waiting")).to_contain_text("Koldo is waiting, 3 more needed")
    expect(ane.hook("code-input")).to_have_value("half typed")
    expect(ane.hook("sit")).to_be_in_viewport(ratio=1)
    assert ane.clipped() + ane.barriers() == []
    ane.hook("sit").click()
    expect(koldo.page.locator("#seating")).to_contain_text("Ane")


def apple(visit, url, *, installed):
    visitor = visit("about:blank")
    visitor.page.add_init_script(f"navigator.standalone = {str(installed).lower()}")
    visitor.page.goto(url)
    return visitor


def test_an_app_installed_on_ios_is_led_to_the_player_that_safari_has(visit, server):
    safari = apple(visit, server.url, installed=False)
    expect(safari.hook("one-player")).to_be_hidden()
    safari.hook("play-computer").click()
    cards = safari.turn()["cards"]

    app = apple(visit, server.url, installed=True)
    app.hook("one-player").click()
    assert app.barriers() == []
    safari.page.goto(f"http://{app.page.locator('.steps b').inner_text()}")
    expect(safari.page.get_by_text("count as two devices")).to_be_visible()
    safari.hook("pair-device").click()
    app.hook("link-input").fill(safari.hook("pairing-code").inner_text())
    app.page.keyboard.press("Enter")
    safari.hook("confirm").click()
    app.hook("use-link").click()
    app.page.wait_for_url("**/profile/")

    app.page.goto(server.url)
    expect(app.hook("one-player")).to_have_count(0)
    app.hook("resume").click()
    assert app.turn()["cards"] == cards


def test_an_invitation_opened_in_safari_points_to_the_app_which_goes_on_offering_the_link(visit, server):
    app = apple(visit, server.url, installed=True)
    app.hook("create-room").click()
    code = app.hook("room-code").inner_text()
    hint = apple(visit, app.page.url, installed=False).hook("app-hint")
    expect(hint).to_be_visible()
    expect(hint).to_contain_text(code)
    expect(visit(app.page.url).hook("app-hint")).to_be_hidden()
    app.page.goto(server.url)
    expect(app.hook("one-player")).to_be_visible()


@pytest.mark.parametrize(
    ("options", "script", "offered"),
    [
        ({"has_touch": True}, "", True),
        ({"has_touch": True}, "delete Navigator.prototype.vibrate", False),
        ({"viewport": {"width": 1440, "height": 900}}, "", False),
    ],
)
def test_vibration_is_offered_only_where_it_exists(visit, server, options, script, offered):
    visitor = visit("about:blank", **options)
    page = visitor.page
    page.add_init_script(script or ";")

    def check():
        choose(page, "sounds", "off")
        expect(page.get_by_role("group", name="Vibration")).to_be_visible(visible=offered)

    for path in ("", "profile/"):
        page.goto(f"{server.url}/{path}")
        check()
    page.goto(server.url)
    visitor.hook("play-computer").click()
    visitor.hook("menu").click()
    check()
