import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.visitor import play_to_the_end

pytestmark = pytest.mark.sweep


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [fault["id"] for fault in violations if fault["impact"] in ("serious", "critical")]


def test_a_finished_match_is_on_both_pages_and_follows_the_private_link(server, visit):
    phone = visit(server.url, timezone_id="America/Montevideo")
    page = phone.page
    phone.choose(length="game")
    phone.hook("play-computer").click()
    phone.turn()
    page.locator("[data-sena]:enabled").first.click()
    page.evaluate("""() => new MutationObserver(() => {
      const shown = document.querySelector("#toasts .unlock");
      window.toast ??= shown && document.querySelectorAll("[data-card]").length;
    }).observe(document.getElementById("toasts"), { childList: true })""")
    play_to_the_end([phone])
    assert page.evaluate("window.toast") == 16, "the toast came with all four hands face up"

    page.goto(f"{server.url}/stats/")
    expect(phone.hook("matches-played")).to_have_text("Played: 1")
    expect(phone.hook("recent-match")).to_have_count(1)
    expect(phone.hook("next-achievement")).to_be_in_viewport(ratio=1)
    expect(page.locator(".counting")).to_be_hidden()
    for fold in page.locator(".fold > summary").all():
        fold.press("Enter")
    expect(page.locator(".counting")).to_be_visible()
    expect(page.locator(".counting")).to_contain_text("America/Montevideo")
    figures = page.text_content(".statistics")
    assert serious_faults(page) == []
    assert page.request.get(server.url + phone.hook("review").get_attribute("href")).ok
    page.goto(f"{server.url}/achievements/")
    expect(page.locator("#first_sena")).to_contain_text("Unlocked on")

    page.goto(f"{server.url}/profile/")
    page.fill("[name=name]", "Maddi")
    with page.expect_navigation():
        phone.hook("save-profile").click()
    phone.hook("create-link").click()
    link = phone.hook("private-link").input_value()
    assert "mus_" not in page.evaluate("document.cookie")

    laptop = visit(f"{server.url}/stats/", timezone_id="America/Montevideo")
    expect(laptop.hook("no-statistics")).to_be_visible()
    laptop.page.goto(link)
    laptop.hook("use-link").click()
    expect(laptop.page.locator("[name=name]")).to_have_value("Maddi")
    with laptop.page.expect_download() as download:
        laptop.hook("export").click()
    assert len(json.loads(download.value.path().read_text())["matches"]) == 1
    laptop.page.goto(f"{server.url}/stats/")
    assert laptop.page.text_content(".statistics") == figures

    phone.hook("replace-link").click()
    expect(phone.hook("private-link")).not_to_have_value(link)
    laptop.page.reload()
    expect(laptop.hook("no-statistics")).to_be_visible()
