import pytest
from playwright.sync_api import expect

from tests.browser.test_learning import PHONE, faults
from tests.browser.visitor import ALL_IN, play_to_the_end

pytestmark = pytest.mark.sweep


def test_a_match_is_reviewed_without_a_visit_and_its_mistake_is_served_again(serve, visit):
    server = serve(MUS_REVIEW_PERCENT="100")
    player = visit(server.url, **PHONE)
    page = player.page
    player.choose(length="game", target=25)
    player.hook("play-computer").click()
    play_to_the_end([player], ALL_IN)

    page.goto(server.url)
    player.hook("mistakes").click()
    while player.hook("unreviewed").count():
        page.wait_for_timeout(500)
        page.reload()
    due = int(player.hook("due").inner_text())
    assert faults(player) == []
    player.hook("start").click()
    expect(page.locator(".card[data-card]")).to_have_count(4)
    assert faults(player) == []
    page.locator(".answers button").first.click()
    expect(player.hook("schedule")).to_be_visible()
    expect(player.hook("due")).to_have_text(f"For today: {due - 1}")
    assert faults(player) == []


def test_a_discard_is_chosen_with_the_keyboard(server, visit):
    player = visit(f"{server.url}/drills/discard/?deal=1", **PHONE)
    page = player.page
    page.get_by_role("checkbox").nth(2).focus()
    for key in ("Space", "Tab", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#outcome")).to_be_in_viewport()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    assert faults(player) == []
