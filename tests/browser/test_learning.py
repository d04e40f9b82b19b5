import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.visitor import ALL_IN, STEADY, TIMID, play_to_the_end, play_until

pytestmark = pytest.mark.sweep

PHONE = {"viewport": {"width": 360, "height": 640}}


def faults(visitor):
    """Serious accessibility faults, and a page that is wider than the phone."""
    found = Axe().run(visitor.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [
        (one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
    ]
    return serious + ["too wide"] * visitor.page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_match_with_a_hint_is_reviewed_and_a_stranger_steps_through_its_link(server, visit):
    player = visit(server.url, **PHONE)
    player.choose(length="game", target=25)
    player.hook("play-computer").click()
    player.turn()
    player.hook("hint").click()
    expect(player.hook("advice")).to_contain_text("Your pair's chance")
    expect(player.page.locator("[data-call].suggested")).to_have_count(1)
    play_to_the_end([player], ALL_IN)
    expect(player.hook("advice")).to_have_count(0)

    player.hook("review").click()
    expect(player.hook("chart")).to_be_visible()
    expect(player.hook("hinted")).to_be_visible()
    expect(player.hook("moments").locator("li").first).to_contain_text("The coach would have")
    with player.page.expect_download() as download:
        player.hook("download").click()
    records = [json.loads(line) for line in download.value.path().read_text().splitlines()]
    assert len(records) == player.hook("replay").count()
    player.hook("share").click()
    link = player.hook("share-link").input_value()
    assert faults(player) == []

    stranger = visit(link, **PHONE)
    page, table = stranger.page, stranger.page.locator("#table")
    stranger.hook("replay").first.click()
    expect(table).to_have_attribute("data-step", "0")
    assert set(stranger.look()["cards"]) == set(records[0]["hands"][0].split())
    stranger.hook("step-on").click()
    page.keyboard.press("ArrowRight")
    expect(table).to_have_attribute("data-step", "2")
    page.mouse.move(100, 300)
    page.mouse.down()
    page.mouse.move(250, 300)
    page.mouse.up()
    expect(table).to_have_attribute("data-step", "1")
    stranger.hook("cards-up").click()
    expect(page.locator("[data-card]")).to_have_count(16)
    page.wait_for_selector(".all-up [data-step]")
    page.keyboard.press("End")
    expect(table).to_have_attribute("data-phase", "count")
    assert stranger.misfits() == faults(stranger) == []
    assert "mus_player" not in [cookie["name"] for cookie in page.context.cookies()]

    player.hook("revoke").click()
    player.hook("share").wait_for()
    assert page.request.get(link).status == 404


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_hint_lights_the_cards_to_throw_and_leaves_the_partner_in_sight(tourist):
    player, page = tourist, tourist.page
    play_until([player], lambda: player.turn()["phase"] == "descarte", STEADY)
    player.hook("hint").press("Enter")
    pictured = player.hook("advice").locator(".card")
    expect(pictured.first).to_be_visible()
    lit = page.locator("button.card.suggested")
    names = "cards => cards.map((card) => card.ariaLabel)"
    assert lit.evaluate_all(names) == pictured.evaluate_all(names)
    assert faults(player) == []
    for width, height in ((320, 568), (360, 640), (844, 390), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".seat.top", ".seat.bottom .cards", "#controls"):
            assert not overlap(player.hook("advice"), page.locator(part))
    page.keyboard.press("Escape")
    expect(page.locator(".suggested, .advice")).to_have_count(0)


def test_a_hint_goes_once_the_partner_has_answered(player):
    page = player.page
    play_until([player], lambda: player.turn() and page.locator('[data-phrase="llevas"]').count(), TIMID)
    player.hook("hint").click()
    expect(player.hook("figures")).to_be_visible()
    page.keyboard.press("l")
    expect(page.locator(".top .bubble.phrase")).to_be_visible()
    expect(page.locator(".suggested, .advice")).to_have_count(0)


def test_a_beginner_completes_the_guided_game_each_drill_and_the_calculator(server, visit):
    pupil = visit(server.url, **PHONE)
    page = pupil.page
    pupil.hook("learn").click()
    calls = []
    while (table := pupil.turn())["phase"] != "over":
        if not table["calls"]:
            continue
        assert pupil.misfits() == []
        if page.locator(".wants-sena").count():
            assert faults(pupil) == []
            page.click("[data-sena=dos_ases]")
            expect(page.locator(".lesson")).to_contain_text("Your partner always sees")
            calls.append("sena")
        [call] = table["calls"]
        pupil.call(call)
        calls.append(call)
    assert {"mus", "descarte", "paso", "envido 2", "no_quiero", "sena", "quiero"} <= set(calls)
    assert calls.count("continue") == 3
    pupil.hook("play-computer").click()
    expect(pupil.hook("hint")).to_be_visible()

    for kind in ("lance", "count", "sena", "quiero"):
        page.goto(f"{server.url}/drills/")
        pupil.hook(f"drill-{kind}").click()
        page.locator("[name=answer]").first.click()
        expect(page.locator("#outcome li").first).to_be_visible()
        expect(page.locator(".answers .right")).to_have_count(1)
    assert faults(pupil) == []

    page.goto(f"{server.url}/odds/")
    for held, number in enumerate((10, 10, 10, 1), 1):
        page.click(f"#pick-{number}")
        page.wait_for_selector(f"#held-{held}")
    expect(pupil.hook("odds").locator("tr").last).to_contain_text("100%")
    page.check("#seat-3")
    expect(pupil.hook("odds").locator("tr").last).not_to_contain_text("100%")
    assert faults(pupil) == []
