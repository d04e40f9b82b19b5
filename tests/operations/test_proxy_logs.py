"""With Mus down, as in each upgrade, the proxies log the failure and nothing of the address."""

import pytest

from tests.operations.guests import Guest
from tests.operations.proxies import Caddy, Nginx, SecureGuest

pytestmark = pytest.mark.services

SECRET = "SESAME"
ADDRESSES = [
    pattern.format(SECRET)
    for pattern in (
        *("/link/{}/", "/t/organiser/{}/", "/t/pair/{}/", "/s/{}/", "/jobs/{}/", "/clubs/sent/{}/"),
        "/link/member/{}/",
        *("/r/{}/", "/r/{}/socket/", "/c/{}/", "/t/{}/", "/join/?code={}", "/clubs/send/?key={}"),
        "/pair/{}/",
    )
]


def visit_all(guest):
    """Each as the address, and as the page that asks. Returns the statuses."""
    statuses = set()
    for address in ADDRESSES:
        page = f"https://localhost{address}"
        statuses.add(guest.get(address).status)
        statuses.add(guest.get("/release", Referer=page, **{"HX-Current-URL": page}).status)
    return statuses


def logs_of(proxy):
    proxy.crash()
    return "".join(path.read_text() for path in proxy.folder.glob("*log"))


def test_nginx():
    with Nginx() as nginx:
        assert (visit_all(SecureGuest(nginx)), visit_all(Guest(nginx.plain_port))) == ({502}, {301})
        for guest in (SecureGuest(nginx), Guest(nginx.plain_port)):
            assert guest.get(ADDRESSES[0], "POST", **{"Content-Length": "10000000"}).status == 413
        logs = logs_of(nginx)
    assert SECRET not in logs
    assert logs.count(f" 502 GET upstream=127.0.0.1:{nginx.upstream_port}") == 2 * len(ADDRESSES)


def test_caddy():
    with Caddy() as caddy:
        assert visit_all(Guest(caddy.port)) == {502}
        logs = logs_of(caddy)
    assert SECRET not in logs
    assert logs.count("connection refused") == 2 * len(ADDRESSES)


def test_caddy_passes_requests_on(launch):
    with Caddy(upstream_port=launch().port) as caddy:
        assert Guest(caddy.port).enter("/rooms/")
