"""Whether a name leads to this machine, and whether its ports are free."""

import errno
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil
from django.core.management import CommandError

from mus_site.operating.deploying.site import Nat

PORTS_TO_OPEN = "TCP 80, 443 and 3478; UDP 443, 3478 and 49152 to 65535"
PROBE_SECONDS = 5

_PROTOCOLS = {"TCP": socket.SOCK_STREAM, "UDP": socket.SOCK_DGRAM}
_PRIVATE = ("10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")

Address = IPv4Address | IPv6Address


def check_name(domain: str, known: Nat | None) -> Nat | None:
    """Every address of the name must lead here. Returns the NAT through which one does, if any."""
    own, nat = _own_addresses(), None
    for address in _public_addresses(domain):
        if address in own:
            continue
        if known and known.public == address and known.private in own:
            nat = known
        elif isinstance(address, IPv4Address) and (private := _arrives_at(address)):
            nat = Nat(address, private)
        else:
            mine = ", ".join(sorted(str(one) for one in own if not (one.is_loopback or one.is_link_local)))
            raise CommandError(
                f"{domain} points to {address}, which is not this machine ({mine or 'no address'}). "
                + (
                    "Correct its A record, and give that time to spread. If the address is that of a router "
                    f"or a cloud's NAT in front of it, open port 80, or add --nat {address}/PRIVATE."
                    if address.version == 4
                    else "Correct or delete its AAAA record, and give that time to spread."
                )
            )
    return nat


def check_port(protocol: str, port: int, advice: str) -> None:
    for family, everywhere in ((socket.AF_INET, "0.0.0.0"), (socket.AF_INET6, "::")):
        try:
            with socket.socket(family, _PROTOCOLS[protocol]) as probe:
                # For TCP this overlooks connections that have just closed. For UDP it would share the port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, protocol == "TCP")
                probe.bind((everywhere, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                holder = _holder(protocol, port)
                raise CommandError(f"{protocol} port {port} is taken by {holder}. {advice}") from None


def is_listening(process: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return any(one.status == psutil.CONN_LISTEN for one in psutil.Process(process).net_connections())
    return False


def _public_addresses(domain: str) -> list[Address]:
    try:
        found = {ip_address(answer[4][0]) for answer in socket.getaddrinfo(domain, None)}
    except socket.gaierror as error:
        raise CommandError(
            f"{domain} has no address ({error.strerror}). "
            "Give it an A record with this server's public address, and give that time to spread."
        ) from None
    addresses = sorted((one for one in found if not one.is_loopback), key=str)
    if not addresses:
        raise CommandError(
            f"On this machine {domain} means the machine itself, so its public address cannot be checked. "
            "Take the name out of /etc/hosts, or correct its A record."
        )
    for address in addresses:
        if address.is_link_local or any(address in ip_network(network) for network in _PRIVATE):
            raise CommandError(
                f"{domain} points to {address}, a private address that neither players nor a certificate "
                "authority can reach. Point it to this server's public address."
            )
    return addresses


def _own_addresses() -> set[Address]:
    return {
        ip_address(one.address.partition("%")[0])
        for interface in psutil.net_if_addrs().values()
        for one in interface
        if one.family in (socket.AF_INET, socket.AF_INET6)
    }


def _arrives_at(public: IPv4Address) -> IPv4Address | None:
    """Calls port 80 of the address, and returns this machine's own at which the call came in, if it did."""
    token = secrets.token_bytes(16)
    with (
        suppress(OSError),
        socket.create_server(("0.0.0.0", 80)) as listener,
        socket.create_connection((str(public), 80), PROBE_SECONDS) as call,
    ):
        call.sendall(token)
        listener.settimeout(PROBE_SECONDS)
        with listener.accept()[0] as answer:
            answer.settimeout(PROBE_SECONDS)
            if answer.recv(len(token)) == token:
                return IPv4Address(answer.getsockname()[0])
    return None


def _holder(protocol: str, port: int) -> str:
    with suppress(psutil.Error):
        for one in psutil.net_connections("tcp" if protocol == "TCP" else "udp"):
            if one.pid and one.laddr and one.laddr.port == port and not one.raddr:
                return f"{psutil.Process(one.pid).name()} (process {one.pid})"
    return "another program"
