"""The rules guide with its server stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_score_offline import cut_off
from tests.browser.visitor import PATIENCE_MS
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep

_OFFLINE_LANGUAGE = """async () => {
  const kept = await caches.match("/offline/", { ignoreVary: true });
  return kept?.headers.get("Content-Language");
}"""
_COPIES = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("mus-rules"));
  const copy = async (cacheName) => (await caches.match("/rules/", { cacheName, ignoreVary: true })).text();
  return Promise.all(names.map(copy));
}"""


def test_once_read_it_opens_whole_in_that_language_and_holds_nothing_private(visit, server):
    reader = visit(f"{server.url}/profile/", service_workers="allow")
    page = reader.page
    with page.expect_response("**/preferences/"):
        reader.choose(size="large")
    page.fill("[name=name]", "Maddi")
    with page.expect_navigation():
        reader.hook("save-profile").click()
    page.goto(f"{server.url}/clubs/")
    page.locator("main input[type=text], main input:not([type])").first.fill("Gure Txokoa")
    reader.hook("create-club").click()
    expect(page.locator("h1")).to_have_text("Gure Txokoa")
    club = page.url.removeprefix(server.url)
    for address in ("/eu/rules/", "/es/rules/"):
        page.goto(server.url + address)
        expect(page.locator("#offline-note")).to_be_visible()
    height = page.locator(".guide").bounding_box()["height"]
    copies = page.evaluate(_COPIES)
    assert len(copies) == 2
    assert [word for word in ("Maddi", "Txokoa", club, "csrf") if word in "".join(copies)] == []

    wait_until(lambda: page.evaluate(_OFFLINE_LANGUAGE) == "es", PATIENCE_MS / 1000)
    cut_off(reader, server)
    missing = []
    page.on("requestfailed", lambda request: "/static/" in request.url and missing.append(request.url))
    for address, title in (("/eu/rules/", "Nola jokatu musean"), ("/rules/#senas", "Cómo se juega al mus")):
        page.goto(server.url + address, wait_until="networkidle")
        expect(page.locator("h1")).to_have_text(title)
    assert (page.locator(".guide").bounding_box()["height"], missing) == (height, [])

    page.goto(server.url)
    expect(page.locator("body")).to_have_attribute("data-size", "large")
    page.get_by_role("link", name="Reglas").click()
    expect(page.locator("h1")).to_have_text("Cómo se juega al mus")
    reader.forgive_lost_connections()
