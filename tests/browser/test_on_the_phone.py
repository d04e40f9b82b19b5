import json

import pytest
from playwright.sync_api import expect

from tests.browser.scorer import Scorer
from tests.browser.visitor import PATIENCE_MS
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep


def test_a_first_visit_takes_at_most_150_kb_and_nothing_from_another_host(visit, server):
    player = visit("about:blank")
    addresses, sizes = [], []
    network = player.page.context.new_cdp_session(player.page)
    network.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]))
    )
    network.send("Network.enable")

    player.page.goto(server.url, wait_until="networkidle")
    player.hook("play-computer").click()
    player.turn()
    player.page.wait_for_load_state("networkidle")

    print(f"A first visit took {sum(sizes):,} bytes")
    assert any("deck-spanish" in address for address in addresses)
    assert [address for address in addresses if not address.startswith(server.url)] == []
    assert 50_000 < sum(sizes) <= 150_000

    base = next(address for address in addresses if "/css/base." in address)
    style = player.page.request.get(base, headers={"Accept-Encoding": "gzip"})
    assert ("immutable" in style.headers["cache-control"], style.headers["content-encoding"]) == (
        True,
        "gzip",
    )


def test_the_scorekeeper_runs_on_the_scripts_that_it_shares_with_the_table(visit, server):
    scorer = Scorer(visit(f"{server.url}/score/").page)
    scorer.add(0, 5)
    scorer.shows((5, 0))


def test_without_a_connection_there_is_an_offline_page_and_with_one_the_site_again(visit, server):
    player = visit(server.url, service_workers="allow")
    wait_until(
        lambda: player.page.evaluate("navigator.serviceWorker.controller !== null"), PATIENCE_MS / 1000
    )
    manifest = player.page.context.new_cdp_session(player.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert all(
        player.page.request.get(server.url + icon["src"]).ok for icon in json.loads(manifest["data"])["icons"]
    )

    server.kill()
    player.page.reload()
    expect(player.page.locator("h1")).to_have_text("You are offline")
    assert "deck-spanish" in player.page.locator(".card").first.evaluate(
        "card => getComputedStyle(card).background"
    )
    server.start()
    player.page.get_by_role("link", name="Try again").click()
    expect(player.hook("play-computer")).to_be_visible()
    player.forgive_lost_connections()


def test_an_open_table_reloads_itself_after_an_upgrade(player, server):
    table = player.turn()
    server.kill()
    manifest = server.data_dir / "static" / "staticfiles.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"hash": "next"}))
    server.start()

    expect(player.page.locator("meta[name=release]")).to_have_attribute("content", "next")
    assert player.turn() == table
    player.forgive_lost_connections()
