"""A client's address and scheme are taken from headers only when a trusted proxy sent them."""

from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

Application = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxy(application: Application) -> Application:
    async def forwarded(scope: Any, receive: Any, send: Any) -> None:
        await application(as_the_client_sent(scope), receive, send)

    return forwarded


def is_from_a_proxy(scope: dict[str, Any]) -> bool:
    return _proxy_of(scope) is not None


def as_the_client_sent(scope: dict[str, Any]) -> dict[str, Any]:
    if (client := _proxy_of(scope)) is None:
        return scope
    # Each proxy appends its own peer, so everything left of the first stranger is that stranger's claim.
    for hop in reversed(_listed(scope, b"x-forwarded-for")):
        client = _address(hop) or client
        if _address(hop) is None or not _is_trusted(client):
            break
    scope = {**scope, "client": (str(client), 0)}
    if _listed(scope, b"x-forwarded-proto")[-1:] in (["https"], ["wss"]):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def _proxy_of(scope: dict[str, Any]) -> IPv4Address | IPv6Address | None:
    peer = _address(scope["client"][0]) if settings.MUS_TRUSTED_PROXIES and scope.get("client") else None
    return peer if peer is not None and _is_trusted(peer) else None


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip().lower() for value in values for item in value.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.MUS_TRUSTED_PROXIES)
