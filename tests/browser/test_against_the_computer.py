import re

import pytest
from playwright.sync_api import expect

from tests.browser import sight
from tests.browser.visitor import STEADY, TIMID, each_phase, play_until

SIZES = [(390, 664), (390, 844), (667, 375), (844, 390), (820, 1180), (1440, 900)]


def test_whole_matches_with_a_reload_in_every_phase(tourist):
    for table in each_phase(tourist):
        tourist.page.reload()
        assert tourist.turn() == table
        assert tourist.misfits() == [], table["phase"]


@pytest.mark.sweep
def test_every_phase_fits_every_size(tourist):
    for table in each_phase(tourist):
        for screen in sight.each_screen(tourist.page, SIZES):
            assert tourist.misfits() + sight.faults(tourist.page) == [], (table["phase"], screen)


@pytest.mark.sweep
def test_faces_that_grow_for_a_sena_cover_nothing(tourist):
    faces, sign = (
        tourist.page.locator(".seat"),
        "(seats) => seats.forEach((one) => (one.dataset.gesture = 'ciego'))",
    )
    for table in each_phase(tourist):
        for screen in sight.each_screen(tourist.page, SIZES):
            faces.evaluate_all(sign)
            assert sight.faults(tourist.page) == [], (table["phase"], screen)


@pytest.mark.sweep
def test_a_second_tab_and_a_killed_server_give_back_the_same_table(player, server):
    play_until([player], lambda: "quiero" in player.turn()["calls"], STEADY)
    table = player.look()
    tab = type(player)(player.page.context.new_page())
    tab.page.goto(server.url)
    tab.hook("resume").click()
    assert tab.turn() == table

    server.kill()
    expect(player.page.locator("#offline")).to_be_visible()
    server.start()
    expect(player.page.locator("#offline")).to_be_hidden()
    assert player.turn() == table

    player.call("quiero")
    expect(tab.page.locator("#table")).not_to_have_attribute("data-prompt", table["prompt"])
    player.forgive_lost_connections()


@pytest.mark.sweep
def test_the_deck_changes_in_the_middle_of_a_hand_and_stays_changed(player):
    table, card = player.turn(), player.page.locator("[data-card]").first
    player.page.click("#open-menu")
    with player.page.expect_response("**/preferences/"):
        player.choose(deck="french")
    expect(card).to_have_css("background-image", re.compile("deck-french"))

    player.page.reload()
    assert player.turn() == table
    expect(card).to_have_css("background-image", re.compile("deck-french"))


@pytest.mark.sweep
def test_an_ordago_asks_once_more_and_any_amount_can_be_bet(player):
    play_until([player], lambda: "paso" in player.turn()["calls"], STEADY)
    table = player.look()
    player.call("ordago")
    player.page.get_by_role("button", name="Cancel").click()
    assert player.look() == table

    player.page.get_by_label("Another amount").click()
    player.page.get_by_label("More", exact=True).click()
    player.page.get_by_role("button", name="Envido", exact=True).click()
    expect(player.page.locator("#log")).to_contain_text("You: Envido 11")
    expect(player.page.locator("#log")).not_to_contain_text("You: Órdago")


@pytest.mark.sweep
def test_with_pauses_a_double_tap_acts_once_and_the_count_can_be_skipped(visit, serve):
    player = visit(serve(MUS_PACE="0.5").url, reduced_motion="no-preference")
    with player.page.expect_response("**/preferences/"):
        player.choose(speed="fast")
    player.hook("play-computer").click()
    player.turn()
    player.page.locator("[data-call]").first.dblclick()
    player.turn()
    assert player.page.locator("#log li", has_text="You:").count() == 1
    expect(player.page.locator("#toasts p")).to_have_count(0)

    player.page.click("#open-senas")
    close_and_look = """() => {
      document.querySelector("#senas-sheet [data-close]").click();
      return document.querySelectorAll("[data-call]:enabled").length;
    }"""
    assert player.page.evaluate(close_and_look) == 0

    skip = """() => {
      const button = document.querySelector("[data-skip]:enabled");
      button?.click();
      return button && document.querySelector("[data-call=continue]") !== null;
    }"""
    play_until([player], lambda: player.page.evaluate(skip), TIMID)
    expect(player.page.locator(".ledger .paid").first).to_be_visible()


@pytest.mark.sweep
def test_a_sena_plays_on_the_face_and_stays_noted_and_a_rival_can_be_watched(player):
    enabled = player.page.locator("[data-sena]:enabled")
    play_until([player], lambda: player.turn() and enabled.count(), STEADY)
    player.page.click("#open-senas")
    expect(player.page.locator("[data-sena]")).to_have_count(8)
    expect(player.page.locator("#watchers")).to_contain_text("ooking at you")
    sena = enabled.first.get_attribute("data-sena")
    name = player.page.locator(f".senas [data-gesture={sena}] b").inner_text()
    # A gesture lasts a second, which polling could miss.
    player.page.evaluate("""() => {
      window.gestures = [];
      const note = () => gestures.push(document.getElementById("seat-0").dataset.gesture);
      new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-gesture"] });
    }""")
    enabled.first.click()
    player.page.wait_for_function("(sena) => gestures.includes(sena)", arg=sena)
    expect(player.page.locator("#notes-0")).to_have_text(name)

    player.page.click("#watch-1")
    expect(player.page.locator("#seat-0")).to_have_attribute("data-gaze", "up-right")
    player.page.click("#watch-3")
    expect(player.page.locator("#toasts")).to_contain_text("Rest your eyes")
