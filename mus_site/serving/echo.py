"""Tells `mus doctor` how its request arrived, over HTTP or a WebSocket.

The address is derived from the secret key, so an answer also proves that a name leads to this installation.
"""

from typing import Any

import msgspec
from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from mus_site.serving.proxy import Application, as_the_client_sent, is_from_a_proxy

_PREFIX = "/healthz/"


class Echo(msgspec.Struct, frozen=True):
    #: Who made the connection, and whether their headers are believed.
    peer: tuple[str, int]
    trusted: bool
    forwarded_for: str
    #: These three are as every view gets them.
    client: str
    secure: bool
    host: str
    relay: str


def path() -> str:
    return _PREFIX + _digest("path")


def relay_digest() -> str:
    """Differs between processes that would send players to different relays, or with different secrets."""
    return _digest(repr((settings.MUS_TURN_URLS, settings.MUS_TURN_SECRET)))


def echoing(application: Application) -> Application:
    async def route(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(_PREFIX) and constant_time_compare(scope["path"], path()):
            await _answer(scope, receive, send)
        else:
            await application(scope, receive, send)

    return route


async def _answer(scope: Any, receive: Any, send: Any) -> None:
    body = msgspec.json.encode(_echo_of(scope))
    await receive()
    if scope["type"] == "http":
        headers = [(b"Content-Type", b"application/json"), (b"Cache-Control", b"no-store")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
    else:
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "bytes": body})
        await send({"type": "websocket.close"})


def _echo_of(scope: Any) -> Echo:
    def header(name: bytes) -> str:
        return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)

    believed = as_the_client_sent(scope)
    return Echo(
        peer=scope.get("client") or ("", 0),
        trusted=is_from_a_proxy(scope),
        forwarded_for=header(b"x-forwarded-for"),
        client=(believed.get("client") or [""])[0],
        secure=believed.get("scheme") in ("https", "wss"),
        host=header(b"host"),
        relay=relay_digest(),
    )


def _digest(text: str) -> str:
    return salted_hmac("mus.echo", text, algorithm="sha256").hexdigest()[:32]
