"""Where the server listens, and the address that other people can use."""

import socket
from ipaddress import ip_address

import psutil
from django.core.management import CommandError

EVERY_INTERFACE = ("0.0.0.0", "::")
#: Bridges to containers and virtual machines, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vEthernet")


def check_free(host: str, port: int) -> None:
    """Daphne only logs a failure to listen, and exits as if all were well."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
        ) from None


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def on_the_network() -> list[str]:
    """This machine's IPv4 addresses, those that look most like a home network's first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in running and not name.startswith(_VIRTUAL)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))
