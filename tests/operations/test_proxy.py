"""deploy/nginx.conf, in a real nginx with TLS, in front of a server with production settings."""

import re
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from mus_site.loadtest.pages import Booking, Page
from mus_site.operating.admin.site import SIGN_INS
from tests.operations.guests import PATIENCE, Guest, play_until, until
from tests.operations.proxies import Nginx, SecureGuest
from tests.server import Server

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def nginx():
    with Nginx() as proxy:
        yield proxy


@pytest.fixture(scope="module", autouse=True)
def server(nginx, tmp_path_factory):
    variables = {"MUS_PUBLIC_URL": nginx.url, "MUS_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("production"), port=nginx.upstream_port, **variables) as server:
        yield server


def test_djangos_deployment_check_is_clean(server):
    check = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert (check.returncode, check.stdout.strip()) == (0, "System check identified no issues (2 silenced).")


def test_https_without_a_trusted_proxy_is_refused_rather_than_redirecting_for_ever(nginx, tmp_path):
    refusal = Server(tmp_path, MUS_PUBLIC_URL=nginx.url).run("serve", "--port", "0")
    assert "Set MUS_TRUSTED_PROXIES" in refusal.stderr


async def test_a_match_is_played_over_tls_with_secure_cookies_and_a_strict_policy(nginx):
    guest = SecureGuest(nginx)
    code = guest.enter("/rooms/", length="game")
    lobby = guest.get(f"/r/{code}/")
    assert f"{nginx.url}/r/{code}/" in lobby.text
    assert {name: bool(cookie["secure"]) for name, cookie in guest.cookies.items()} == {
        "csrftoken": True,
        "mus_player": True,
    }
    assert lobby.headers["Strict-Transport-Security"] == "max-age=15552000"
    assert "default-src 'self'" in lobby.headers["Content-Security-Policy"]
    assert "unsafe" not in lobby.headers["Content-Security-Policy"]
    assert guest.get(re.search(r'href="(/static/[^"]+\.css)"', lobby.text)[1]).status == 200

    address = f"wss://localhost:{nginx.port}/r/{code}/socket/"
    options = {"ssl": nginx.trust, "additional_headers": {"Cookie": guest.cookie}, "proxy": None}
    with pytest.raises(InvalidStatus):
        await connect(address, origin="https://elsewhere.example", **options)
    page = Page(Booking(code, (guest.cookie,)), 0)
    async with connect(address, origin=nginx.url, **options) as page.socket:
        await until(page, lambda update: "mode" in update)
        await page.send(type="start")
        await play_until(page, lambda: page.phase == "over")


def test_plain_http_is_redirected_and_other_hosts_are_refused_but_health_checks_pass(nginx, server):
    assert Guest(nginx.plain_port).get("/rules/").headers["Location"].startswith("https://")
    assert [Guest(server.port).get(path).status for path in ("/", "/healthz")] == [301, 200]
    assert SecureGuest(nginx).get("/", Host="elsewhere.example").status == 400


def test_limits_count_the_clients_own_address_whatever_it_claims(nginx):
    guest, answers = SecureGuest(nginx, "127.0.0.2"), []
    for attempt in range(SIGN_INS.amount + 1):
        guest.headers["X-Forwarded-For"] = f"192.0.2.{attempt}"
        answers.append(guest.post("/admin/login/").status)
    assert answers == [200] * SIGN_INS.amount + [429]
    assert SecureGuest(nginx, "127.0.0.3").post("/admin/login/").status == 200


def test_nginx_answers_on_ipv6_too(nginx):
    for port in (nginx.plain_port, nginx.port):
        socket.create_connection(("::1", port), PATIENCE).close()
