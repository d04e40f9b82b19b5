"""Nothing chosen on a learning page is lost to a slow link or to a form."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import ALL_IN, play_to_the_end
from tests.tables import HANDS

pytestmark = pytest.mark.sweep

PHONE = {"viewport": {"width": 360, "height": 640}}


def held(page):
    return page.locator("#picked [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")


def tap(page, *selectors):
    for selector in selectors:
        page.click(selector)


def test_the_calculator_keeps_four_quick_taps_on_a_slow_link(server, visit):
    visitor = visit(f"{server.url}/odds/", **PHONE)
    page = visitor.page
    network = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    tap(page, "#pick-10", "#pick-1", "#pick-10", "#pick-10")
    assert held(page) == ["12o", "12c", "12e", "1o"]
    expect(visitor.hook("odds").locator("tr").last).to_contain_text("100%")
    expect(visitor.hook("odds")).to_be_focused()
    assert visitor.barriers() == visitor.clipped() == []
    page.reload()
    assert held(page) == ["12o", "12c", "12e", "1o"]


def test_the_calculator_never_shows_the_odds_of_an_earlier_hand(server, visit):
    visitor = visit(f"{server.url}/odds/?cards=12o+12c+12e", **PHONE)
    page, waiting = visitor.page, []
    page.route("**/odds/?*", lambda route: waiting.append(route))
    with page.expect_request("**/odds/?*"):
        page.click("#pick-1")
    tap(page, "#held-1", "#held-1", "#pick-4", "#pick-5")
    page.check("#seat-3")
    assert held(page) == ["12e", "5o", "4o", "1o"]
    with page.expect_request("**/odds/?*") as latest:
        waiting.pop().continue_()
    assert parse_qs(urlsplit(latest.value.url).query)["seat"] == ["3"]
    assert (visitor.hook("odds").count(), page.locator("#hand-name").text_content()) == (0, "")
    page.unroute("**/odds/?*")
    expect(visitor.hook("odds")).to_be_visible()
    answered = page.locator("#calculator").inner_text()
    page.reload()
    assert page.locator("#calculator").inner_text() == answered
    page.click("#start-again")
    assert (held(page), visitor.hook("odds").count()) == ([], 0)


def test_the_calculator_works_without_scripts(server, visit):
    visitor = visit(f"{server.url}/odds/?cards=12o+12c+12e", java_script_enabled=False)
    visitor.page.click("#pick-1")
    expect(visitor.hook("odds")).to_be_visible()


def test_making_and_revoking_a_link_keeps_the_replays_step_seat_and_cards(serve, visit):
    server = serve(DEALS=",".join(HANDS))
    player = visit(server.url, **PHONE)
    page, table = player.page, player.page.locator("#table")
    player.choose(length="game", target=25)
    player.hook("play-computer").click()
    player.turn()
    tap(page, "#open-senas", "[data-sena]:enabled >> nth=0")
    play_to_the_end([player], ALL_IN)
    review = player.hook("review").get_attribute("href")
    page.goto(f"{server.url}{review}hands/1/?seat=1&cards=up")
    # A seña shares its event with the step before it, so it is the hardest step to come back to.
    steps = page.evaluate("JSON.parse(document.getElementById('film').textContent).steps")
    step = max(index for index, one in enumerate(steps) if one["gesture"])
    for _ in range(step):
        player.hook("step-on").click()
    shown = player.look()
    player.hook("open-share").click()
    for press, then in (("share", "share-link"), ("revoke", "share")):
        player.hook(press).click()
        expect(player.hook(then)).to_be_visible()
        expect(table).to_have_attribute("data-step", str(step))
        assert player.look() == shown
