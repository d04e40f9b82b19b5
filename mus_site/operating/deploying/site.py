"""What differs from one installation to the next, and the text of its files.

The placeholders in files/ have Caddy's own form, so that compose.yaml can use those files as they are.
"""

import re
from ipaddress import IPv4Address
from pathlib import Path

from django.core.management import CommandError
from msgspec import Struct

BACKUPS_KEPT = 30
SERVICE_PORT = 8000

_FILES = Path(__file__).with_name("files")
_DOMAIN = re.compile(r"(?=.{,253}\Z)(?:(?!-)[a-z0-9-]{1,63}(?<!-)\.)+[a-z][a-z0-9-]{,61}[a-z0-9]")


class Nat(Struct, frozen=True):
    """The address by which the internet knows a machine, and the one that the machine has."""

    public: IPv4Address
    private: IPv4Address

    @classmethod
    def parse(cls, text: str) -> "Nat":
        public, _, private = text.partition("/")
        return cls(IPv4Address(public), IPv4Address(private))


class Site(Struct, frozen=True):
    domain: str
    relay_secret: str
    nat: Nat | None = None

    @property
    def url(self) -> str:
        return f"https://{self.domain}"

    def text_of(self, name: str) -> str:
        values = {
            "MUS_DOMAIN": self.domain,
            "MUS_UPSTREAM": f"to 127.0.0.1:{SERVICE_PORT}",
            "MUS_TURN_SECRET": self.relay_secret,
            "BACKUPS_KEPT": str(BACKUPS_KEPT),
        }
        text = re.sub(r"\{\$(\w+)}", lambda found: values[found[1]], (_FILES / name).read_text("utf-8"))
        return text + self._relay_settings() if name == "turnserver.conf" else text

    def _relay_settings(self) -> str:
        text = f"\nrealm={self.domain}\nstatic-auth-secret={self.relay_secret}\n"
        if self.nat:
            text += (
                "\n# Behind NAT, a call passes between two of the relay's own ports on its private address.\n"
                f"external-ip={self.nat.public}/{self.nat.private}\n"
                f"relay-ip={self.nat.private}\nallowed-peer-ip={self.nat.private}\n"
            )
        return text


def domain_name(typed: str) -> str:
    """As DNS and certificates spell it. It goes into configuration files, so nothing else may pass."""
    try:
        name = typed.lower().removeprefix("https://").rstrip("/").removesuffix(".").encode("idna").decode()
    except UnicodeError:
        name = ""
    if not _DOMAIN.fullmatch(name):
        raise CommandError(
            f"{typed!r} is not a domain name. Give one like mus.example.org, with no port or path. "
            "An IP address will not do."
        )
    return name
