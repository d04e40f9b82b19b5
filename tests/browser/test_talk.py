import pytest
from playwright.sync_api import expect

from tests.browser.visitor import TIMID, play_until

pytestmark = pytest.mark.sweep

SMALLEST = {"width": 320, "height": 568}
_SAY = """() => document.dispatchEvent(new CustomEvent("mus:frame", {
  detail: { state: {}, lines: [["saying", "Koldo: Next!"]], saying: [2, "Next!"], skipped: false },
}))"""


def test_a_player_chooses_a_partner_asks_them_and_silences_their_sayings(visit, server):
    player = visit(server.url, viewport=SMALLEST)
    page = player.page
    player.hook("settings").click()
    player.hook("choose-partner").click()
    player.choose(partner=3)
    player.hook("play-computer").click()
    expect(page.locator(".top .name")).to_have_text("Koldo")

    question = page.locator('[data-phrase="llevas"]')
    play_until([player], lambda: player.turn() and question.count(), TIMID)
    table = player.turn()
    assert player.misfits() + player.clipped() == []
    page.keyboard.press("l")
    expect(page.locator(".top .bubble.phrase")).to_be_visible()
    expect(page.locator("#log .spoken").last).to_contain_text("Koldo: ")
    assert (player.turn(), question.count()) == (table, 0)

    said = page.locator("#log .saying", has_text="Koldo: Next!")
    page.evaluate(_SAY)
    expect(page.locator(".top .chat-bubble")).to_have_text("Next!")
    player.hook("menu").click()
    expect(page.locator("#company")).to_contain_text("Quick to cut")
    player.choose(sayings="off")
    page.evaluate(_SAY)
    assert said.count() == 1
