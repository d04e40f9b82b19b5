"""Writes a site's files, and never over anything that a person wrote.

Each file carries the checksum of its text as it was written. That tells an untouched file, which an upgrade
may replace, from an edited one.
"""

import os
import re
import secrets
import shutil
from contextlib import suppress
from enum import Enum
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import CommandError
from msgspec import Struct

from mus_site.durable_files import put_in_place
from mus_site.operating.deploying.site import Nat, Site


class Place(Struct, frozen=True):
    folder: str
    mode: int = 0o644
    #: The group that may read a file with a secret.
    group: str | None = None


_UNITS = Place("/etc/systemd/system")
#: The variables come first, since a later run knows the site and its secret by them.
PLACES = {
    "mus.env": Place("/etc", 0o600, "mus"),
    "Caddyfile": Place("/etc/mus"),
    "turnserver.conf": Place("/etc/mus", 0o600, "turnserver"),
    "mus.service": _UNITS,
    "mus-caddy.service": _UNITS,
    "mus-relay.service": _UNITS,
    "mus-backup.service": _UNITS,
    "mus-backup.timer": _UNITS,
    "mus": Place("/usr/local/sbin", 0o755),
}
_STAMP = "# Written by `mus deploy`, which keeps this file once you have edited it. Checksum: {}\n"
_STAMPED = re.compile(r"^# Written by `mus deploy`.* Checksum: (\w+)\n", re.MULTILINE)


class Outcome(Enum):
    WRITE = "write {}"
    UPDATE = "update {}"
    EXTEND = "add the missing variables to {}"
    OFFER = "keep your edited {0}, and write this version's to {0}.new"
    KEEP = "keep your edited {}"


class Change(Struct, frozen=True):
    name: str
    outcome: Outcome
    text: str = ""


class Configuration:
    """The files in their places on this machine, or else side by side in `folder`."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def path(self, name: str) -> Path:
        return (self._folder or Path(PLACES[name].folder)) / name

    def site(self, domain: str, nat: Nat | None) -> Site:
        """With the secret and the addresses of an earlier run. It refuses files that are another site's."""
        variables, relay = self._settings("mus.env"), self._settings("turnserver.conf")
        if not nat:
            with suppress(ValueError):
                nat = Nat.parse(relay.get("external-ip", ""))
        secret = variables.get("MUS_TURN_SECRET") or relay.get("static-auth-secret") or secrets.token_hex(32)
        site = Site(domain, secret, nat)
        if other := variables.get("MUS_PUBLIC_URL"):
            if other.lower().rstrip("/") != site.url:
                raise CommandError(
                    f"{self.path('mus.env')} belongs to {other}, so nothing was changed. "
                    f"To move that site to {domain}, change the name in that file, and run this again."
                )
            return site
        for name in PLACES:
            if self.path(name).exists() and not _STAMPED.search(self._read(name)):
                raise CommandError(
                    f"{self.path(name)} was not written by `mus deploy`, and may be another site's, "
                    "so nothing was changed. Move it away if it is not needed."
                )
        return site

    def changes(self, site: Site) -> list[Change]:
        return [change for name in PLACES if (change := self._change(name, site.text_of(name)))]

    def describe(self, change: Change) -> str:
        return change.outcome.value.format(self.path(change.name))

    def apply(self, change: Change) -> None:
        if change.outcome is Outcome.KEEP:
            return
        path, place = self.path(change.name).resolve(), PLACES[change.name]
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("wb", dir=path.parent, delete=False) as file:
            file.write(change.text.encode(errors="surrogateescape"))
        draft = Path(file.name)
        draft.chmod(place.mode)
        if place.group and not self._folder:
            shutil.chown(draft, group=place.group)
            draft.chmod(0o640)
        put_in_place(draft, _offered(path) if change.outcome is Outcome.OFFER else path)

    def _change(self, name: str, wanted: str) -> Change | None:
        if not os.path.lexists(self.path(name)):
            return Change(name, Outcome.WRITE, _stamped(wanted))
        present = self._read(name)
        stamp = _STAMPED.search(present)
        if present == _stamped(wanted):
            return None
        if present == _stamped(_STAMPED.sub("", present)):
            return Change(name, Outcome.UPDATE, _stamped(wanted))
        if name == "mus.env":
            return Change(name, Outcome.KEEP) if stamp else self._extended(present, wanted)
        offer = _offered(self.path(name).resolve())
        offered = offer.exists() and offer.read_text("utf-8", "replace") == _stamped(wanted)
        if offered or not stamp or stamp[1] == _checksum(wanted):
            return Change(name, Outcome.KEEP)
        return Change(name, Outcome.OFFER, _stamped(wanted))

    def _extended(self, present: str, wanted: str) -> Change:
        """Variables written by hand gain the missing ones once, and stay an edited file."""
        known = _settings(present)
        added = "".join(f"{name}={value}\n" for name, value in _settings(wanted).items() if name not in known)
        if not added:
            return Change("mus.env", Outcome.KEEP)
        return Change("mus.env", Outcome.EXTEND, f"{present.rstrip()}\n{_STAMP.format('none')}{added}")

    def _settings(self, name: str) -> dict[str, str]:
        return _settings(self._read(name))

    def _read(self, name: str) -> str:
        path = self.path(name)
        return path.read_text("utf-8", "surrogateescape") if path.exists() else ""


def _settings(text: str) -> dict[str, str]:
    lines = re.findall(r"^[ \t]*([\w-]+)[ \t]*=(.*)", text, re.MULTILINE)
    return {name: value.strip().strip("'\"") for name, value in lines}


def _offered(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def _checksum(text: str) -> str:
    return sha256(text.encode(errors="surrogateescape")).hexdigest()[:12]


def _stamped(text: str) -> str:
    """At the top, except that a script must start with its interpreter."""
    start = text.find("\n") + 1 if text.startswith("#!") else 0
    return text[:start] + _STAMP.format(_checksum(text)) + text[start:]
