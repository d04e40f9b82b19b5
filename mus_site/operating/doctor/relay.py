"""Does what a call does at each of the relay's addresses: takes two ports, and sends between them."""

import asyncio
from contextlib import AsyncExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

from aioice import stun, turn

from mus_site.operating.doctor.finding import Finding, fault, fine
from rooms.voice import ice
from rooms.voice.checks import check_ice_settings

SECONDS = 6
#: Takes a player's place in the credentials. No player has it.
NOBODY = 0

_UNAUTHORISED, _FORBIDDEN, _FULL = 401, 403, (486, 508)
_RESTART = "`systemctl restart mus-relay`"


class _Port(asyncio.DatagramProtocol):
    def __init__(self) -> None:
        self.heard, self.closed = False, asyncio.Event()
        self.error: Exception | None = None

    def datagram_received(self, data: bytes, addr: Any) -> None:
        self.heard = True

    def error_received(self, exc: Exception) -> None:
        self.error = exc

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


def check() -> Finding:
    if errors := check_ice_settings():
        return fault(errors[0].msg, errors[0].hint or "")
    if not ice.turn_urls():
        return fault(
            "There is no relay, so voice fails between most networks. The game itself needs none.",
            "`mus deploy DOMAIN` sets one up, or set MUS_TURN_URLS and MUS_TURN_SECRET.",
        )
    faults = asyncio.run(_faults())
    return faults[0] if faults else fine(f"The relay carried a packet at {' and '.join(ice.turn_urls())}.")


async def _faults() -> list[Finding]:
    return [found for found in await asyncio.gather(*map(_try, ice.turn_urls())) if found]


async def _try(url: str) -> Finding | None:
    ends = []
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(SECONDS):
                for _end in range(2):
                    ends.append(await _allocate(url))
                    stack.push_async_callback(_release, *ends[-1])
                await _exchange(*ends)
        except stun.TransactionFailed as error:
            return _refused(url, error.response.attributes.get("ERROR-CODE", (0, "no reason")))
        except (OSError, stun.TransactionError) as error:
            if len(ends) < 2:
                return fault(
                    f"The relay does not answer at {url} ({str(error) or 'timed out'}).",
                    f"Run {_RESTART}, and open its port in every firewall.",
                )
            return fault(
                f"The relay at {url} gives out ports on {ends[0][0].get_extra_info('sockname')[0]}, "
                "but nothing passes between them.",
                "Open UDP 49152 to 65535. Behind NAT, run `mus deploy DOMAIN --nat PUBLIC/PRIVATE`.",
            )
    return None


async def _allocate(url: str) -> tuple[turn.TurnTransport, _Port]:
    address, login = urlsplit(url.replace(":", "://", 1)), ice.credentials(NOBODY, ice.TEST_LIFE)
    tls = address.scheme == "turns"
    return await turn.create_turn_endpoint(
        _Port,
        (address.hostname or "", address.port or (5349 if tls else 3478)),
        login["username"],
        login["credential"],
        ssl=tls,
        transport="tcp" if tls or address.query == "transport=tcp" else "udp",
    )


async def _exchange(*ends: tuple[turn.TurnTransport, _Port]) -> None:
    """The relay lets in only those to whom a port has sent, so the first packets may be lost."""
    while not all(port.heard for _transport, port in ends):
        for (transport, port), (other, _port) in zip(ends, reversed(ends), strict=True):
            if port.error:
                raise port.error
            transport.sendto(b"mus", other.get_extra_info("sockname"))
        await asyncio.sleep(0.05)


async def _release(transport: turn.TurnTransport, port: _Port) -> None:
    transport.close()
    with suppress(TimeoutError):
        await asyncio.wait_for(port.closed.wait(), 1)


def _refused(url: str, error: tuple[int, str]) -> Finding:
    code, reason = error
    if code == _UNAUTHORISED:
        return fault(
            f"The relay at {url} refuses this site's credentials.",
            "Make MUS_TURN_SECRET equal to static-auth-secret in turnserver.conf, and restart both. "
            "If the relay is on another machine, check both clocks.",
        )
    if code == _FORBIDDEN:
        return fault(
            f"The relay at {url} refuses to pass a call between its own ports, whose address is private.",
            "Behind NAT, run `mus deploy DOMAIN --nat PUBLIC/PRIVATE`.",
        )
    if code in _FULL:
        return fault(
            f"The relay at {url} has no ports left.",
            f"Raise the quotas in turnserver.conf, and run {_RESTART}.",
        )
    return fault(f"The relay at {url} answers {code} ({reason}).", "See `journalctl -u mus-relay`.")
