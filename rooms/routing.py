from functools import partial
from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils.functional import SimpleLazyObject

from accounts.sessions import session_of
from rooms.sockets.consumer import RoomConsumer

_routes: list[Any] = [
    re_path(r"^r/(?P<code>[A-Z0-9]{6})/socket/$", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
_router: Any = URLRouter(_routes)


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """Browsers send the player's cookie with a socket that any site opens, so only our own pages get one."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if _is_own_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
        # Lazy, because a handshake that waited for the database would time out in a crowd.
        user = SimpleLazyObject(partial(_user, headers.get(b"cookie", "")))
        await _router({**scope, "user": user}, receive, send)
    else:
        await WebsocketDenier()(scope, receive, send)


def _user(cookies: str) -> object:
    """Channels' own middleware does this on one shared thread, with a new connection each time."""
    request = HttpRequest()
    request.session = session_of(parse_cookie(cookies))
    return get_user(request)


def _is_own_origin(origin: str, host: str) -> bool:
    try:
        same = bool(host) and urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    return same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
