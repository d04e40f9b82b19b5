"""Calls the site as a player would: at its public address, through any proxy."""

import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.utils import timezone
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mus_site.operating import notes
from mus_site.operating.doctor.finding import Finding, fault, fine, waiting_for
from mus_site.serving import echo

#: Longer than Caddy waits for a server that is down.
SECONDS = 12
#: Sent as a false X-Forwarded-For. It is set aside for documentation, so it is nobody's.
CLAIMED = "192.0.2.255"
#: Caddy and certbot renew with a third of a certificate's life left.
RENEWAL_OVERDUE = 1 / 6

_START = "Start it with `systemctl start mus`, or `mus serve`; `journalctl -u mus` says why it stopped."
_CADDY_LOG = "`journalctl -u mus-caddy` says why"
_NOT_CHECKED = waiting_for("address")


class Visit(msgspec.Struct, frozen=True):
    address: Finding
    certificate: Finding = _NOT_CHECKED
    websockets: Finding = _NOT_CHECKED
    proxy: Finding = _NOT_CHECKED
    #: The running server's `echo.relay_digest`.
    relay: str | None = None


class Answer(msgspec.Struct, frozen=True):
    status: int
    body: bytes
    #: This end of the connection.
    source: tuple[str, int]
    certificate: Any


def visit() -> Visit:
    url = settings.MUS_PUBLIC_URL or notes.read(notes.SERVER)
    if not url:
        remedy = "Start `mus serve`, or give this command the server's MUS_DATA_DIR and MUS_PUBLIC_URL."
        return Visit(fault(f"No server has been started on {settings.DATA_DIR}.", remedy))
    try:
        answer, health = _get(url, echo.path()), _get(url, "/healthz")
    except ssl.SSLError as error:
        unchecked = waiting_for("certificate")
        return Visit(unchecked, _refused_certificate(url, error), unchecked, unchecked)
    except (OSError, HTTPException) as error:
        return Visit(_unreachable(url, error))
    certificate = certificate_of(url, answer.certificate)
    if not (heard := _echo_in(answer)):
        return Visit(_wrong_answer(url, answer.status), certificate)
    return Visit(
        _health(url, health), certificate, _websockets(url), proxy_of(url, heard, answer.source), heard.relay
    )


def certificate_of(url: str, certificate: Any) -> Finding:
    if not certificate:
        if not settings.MUS_PUBLIC_URL:
            return fine("None is needed at home, though phones allow no microphone without one.")
        return fault(
            f"{url} is plain HTTP, so cookies can be read on the way, and browsers allow no microphone.",
            "`mus deploy DOMAIN` sets up HTTPS.",
        )
    start, end = (
        datetime.fromtimestamp(ssl.cert_time_to_seconds(certificate[key]), UTC)
        for key in ("notBefore", "notAfter")
    )
    if end - timezone.now() < (end - start) * RENEWAL_OVERDUE:
        return fault(
            f"It ends on {end:%Y-%m-%d}, and should have been renewed by now.",
            f"Keep ports 80 and 443 open; {_CADDY_LOG} it was not.",
        )
    return fine(f"Trusted, and valid until {end:%Y-%m-%d}.")


def proxy_of(url: str, heard: echo.Echo, source: tuple[str, int]) -> Finding:
    peer = heard.peer[0]
    passed_on = heard.forwarded_for.rpartition(",")[2].strip() not in ("", CLAIMED)
    shared = "so all players share one address and its limits."
    if (
        not (passed_on or heard.trusted or url.startswith("https:") or _is_loopback(peer))
        or heard.peer == source
    ):
        return fine("There is none, so players' addresses arrive as they are.")
    if not heard.trusted:
        return fault(
            f"Mus does not trust the proxy at {peer}, {shared}",
            f"Add {peer} to MUS_TRUSTED_PROXIES, and restart Mus.",
        )
    if not passed_on or (_is_loopback(heard.client) and not _is_loopback(source[0])):
        return fault(
            f"The proxy does not pass on players' addresses, {shared}",
            "Have it add the caller's address to X-Forwarded-For, as Caddy does unless told otherwise.",
        )
    if url.startswith("https:") and not heard.secure:
        return fault(
            "The proxy does not say that it was called over HTTPS, so every page redirects to itself.",
            "Have it set X-Forwarded-Proto.",
        )
    # A caller that is itself trusted is believed.
    seen = source[0] if heard.client == CLAIMED else heard.client
    return fine(f"Players' addresses arrive: this check was seen to come from {seen}.")


def _get(url: str, path: str) -> Answer:
    """With http.client, since it shows the socket and follows neither redirects nor proxy variables."""
    kind = HTTPSConnection if url.startswith("https:") else HTTPConnection
    with closing(kind(urlsplit(url).netloc, timeout=SECONDS)) as connection:
        connection.connect()
        link = connection.sock
        source, certificate = link.getsockname()[:2], isinstance(link, ssl.SSLSocket) and link.getpeercert()
        connection.request("GET", path, headers={"X-Forwarded-For": CLAIMED})
        response = connection.getresponse()
        return Answer(response.status, response.read(4096), source, certificate)


def _echo_in(answer: Answer) -> echo.Echo | None:
    try:
        return msgspec.json.decode(answer.body, type=echo.Echo)
    except (msgspec.DecodeError, UnicodeError):
        return None


def _is_loopback(address: str) -> bool:
    return not address or ip_address(address.removeprefix("::ffff:")).is_loopback


def _unreachable(url: str, error: Exception) -> Finding:
    if not settings.MUS_PUBLIC_URL:
        return fault(f"Mus is not answering at {url}.", _START)
    if isinstance(error, socket.gaierror):
        return fault(
            f"{urlsplit(url).hostname} has no address.",
            "Give it an A record with this server's public address.",
        )
    if isinstance(error, ConnectionRefusedError):
        return fault(
            f"Nothing is listening at {url}.",
            "Start the proxy with `systemctl start mus-caddy`, and check that the name points here.",
        )
    return fault(
        f"{url} does not answer ({error}).",
        "Check that the name points here, and that its port is open in every firewall. "
        "Some routers let no machine call its own public address, so try from a phone too.",
    )


def _wrong_answer(url: str, status: int) -> Finding:
    if status >= HTTPStatus.BAD_GATEWAY:
        return fault(f"The proxy at {url} answers {status}, because it cannot reach Mus.", _START)
    return fault(
        f"{url} answers {status}, but not as this installation would.",
        "Check that the name and any proxy lead here, and that this command has the server's MUS_DATA_DIR. "
        "After an upgrade, restart Mus.",
    )


def _health(url: str, answer: Answer) -> Finding:
    if answer.status == HTTPStatus.BAD_REQUEST:
        return fault(
            f"Mus refuses the name in {url}.",
            "List it in any MUS_ALLOWED_HOSTS, and restart Mus. A proxy must keep the Host header.",
        )
    if answer.status != HTTPStatus.OK:
        cause = (
            answer.body.decode(errors="replace").strip()
            if answer.status == 503
            else f"error {answer.status}."
        )
        return fault(f"Mus answers at {url}, but nobody can play: {cause}", "See `journalctl -u mus`.")
    if not settings.MUS_PUBLIC_URL:
        return fine(f"Mus answers at {url}. It has no public address; `mus deploy DOMAIN` sets one up.")
    return fine(f"Mus answers at {url}.")


def _refused_certificate(url: str, error: ssl.SSLError) -> Finding:
    remedy = f"The name must point here, with ports 80 and 443 open; {_CADDY_LOG} it got no good one."
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = error.verify_message.rstrip(".")
        return fault(
            f"Browsers will refuse the certificate of {url}: {cause}.", f"{remedy} Check the clock too."
        )
    return fault(f"{url} has no certificate yet ({error.reason}).", remedy)


def _websockets(url: str) -> Finding:
    address = url.replace("http", "ws", 1) + echo.path()
    try:
        with connect(address, proxy=None, open_timeout=SECONDS, close_timeout=1) as link:
            heard = msgspec.json.decode(link.recv(SECONDS), type=echo.Echo)
    except (OSError, WebSocketException, msgspec.DecodeError) as error:
        return fault(
            f"WebSockets do not get through, so no table opens ({error}).",
            "Have the proxy pass on the Upgrade and Connection headers, over HTTP/1.1.",
        )
    usual_port = ":443" if url.startswith("https:") else ":80"
    if heard.host.lower() != urlsplit(url).netloc.removesuffix(usual_port):
        return fault(
            f"The proxy changes the Host header to {heard.host}, so Mus refuses players' WebSockets.",
            "Have it keep that header.",
        )
    return fine("One was opened, and carried a message.")
