"""The scorekeeper with its server stopped."""

import json
import socket

import pytest
from playwright.sync_api import expect

from tests.browser.scorer import GRANDE, Scorer

pytestmark = pytest.mark.sweep


def opened(visitor, address):
    visitor.page.goto(address)
    expect(visitor.page.locator("#offline-note")).to_have_text("This page now works with no connection.")
    return Scorer(visitor.page)


def cut_off(visitor, server):
    """The browser's own cache is emptied, or it would hide a file that the worker has not kept."""
    server.kill()
    visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")


def controlled(page):
    page.evaluate("""async () => {
      while (!navigator.serviceWorker.controller) await new Promise(requestAnimationFrame);
    }""")


def test_once_opened_it_plays_a_match_with_the_server_stopped_and_keeps_the_result(visit, server):
    visitor = visit("about:blank", service_workers="allow")
    scorer, page = opened(visitor, f"{server.url}/score/"), visitor.page
    cut_off(visitor, server)
    missing = []
    page.on("requestfailed", lambda request: "/static/" in request.url and missing.append(request.url))

    page.goto(f"{server.url}/rules/")
    expect(page.locator("h1")).to_have_text("You are offline")
    page.get_by_role("link", name="Scorekeeper").click()
    scorer.add(0, 5, 2)
    scorer.bet(GRANDE, 2, (1,))
    page.goto(f"{server.url}/en/score/")
    scorer.shows((7, 1))
    scorer.win_by_ordago(0, 0)
    page.reload()
    scorer.says("#offer-note", "No connection. Your results are kept")
    assert missing == []

    key = scorer.offer["key"]
    scorer.tap("#send")
    page.get_by_role("link", name="Scorekeeper").click()
    assert scorer.offer["key"] == key
    visitor.forgive_lost_connections()


def test_its_copy_outlives_an_upgrade_and_a_connection_that_hangs(visit, server):
    visitor = visit("about:blank", service_workers="allow")
    scorer, page = opened(visitor, f"{server.url}/score/"), visitor.page
    scorer.add(1, 5)
    server.kill()
    manifest = server.data_dir / "static" / "staticfiles.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"hash": "next"}))
    server.start()
    page.goto(server.url)
    names = page.evaluate("""async () => {
      await (await navigator.serviceWorker.ready).update();
      for (;;) {
        const names = await caches.keys();
        if (names.length <= 2 && names.includes("mus-next")) return names.sort();
      }
    }""")
    assert names == ["mus-next", "mus-score"]

    cut_off(visitor, server)
    with socket.create_server(("127.0.0.1", server.port)):  # It listens, and never answers.
        page.goto(f"{server.url}/score/", wait_until="domcontentloaded")
        scorer.shows((0, 5))
        page.close()
    visitor.forgive_lost_connections()


def test_nothing_of_it_is_kept_for_somebody_who_never_opens_it(visit, server):
    visitor = visit(server.url, service_workers="allow")
    controlled(visitor.page)
    kept = visitor.page.evaluate("""async () => {
      const names = await caches.keys();
      const lists = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
      return lists.flat().map(({ url }) => url);
    }""")
    assert (any("offline" in address for address in kept), any("score" in address for address in kept)) == (
        True,
        False,
    )

    cut_off(visitor, server)
    visitor.page.goto(f"{server.url}/score/")
    expect(visitor.page.locator("h1")).to_have_text("You are offline")
    visitor.forgive_lost_connections()
