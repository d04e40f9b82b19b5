"""The service's own copy of Mus, since its user cannot read a clone in root's home."""

import json
import sys
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

import msgspec
from django.conf import settings
from django.core.management import CommandError

from mus_site.operating.deploying import system

HOME = Path("/opt/mus")
COMMAND = HOME / "bin/mus"

_RECORD = HOME / "source.json"
_SHIPPED = ("pyproject.toml", "accounts", "games", "mus_site", "rooms", "static", "stats", "templates")


class Source(msgspec.Struct, frozen=True):
    #: As pip takes it.
    url: str
    fingerprint: str


def is_running() -> bool:
    return Path(sys.prefix) == HOME


def to_install() -> Source | None:
    """Where the running program came from, unless the service's copy is the same as what is there."""
    installed = msgspec.json.decode(_RECORD.read_bytes(), type=Source) if _RECORD.exists() else None
    url = installed.url if installed and is_running() else _origin()
    source = _as_it_is(url) if url else None
    if not source and not is_running():
        raise CommandError("Cannot tell where this program was installed from. Run it from a clone.")
    return None if source == installed else source


def install(source: Source, stop_service: Callable[[], object]) -> None:
    """Everything is fetched and built first, so a failure there leaves the old version serving."""
    pip = HOME / "bin/pip"
    if not pip.exists():
        system.run("/usr/bin/python3", "-m", "venv", HOME)
    with TemporaryDirectory() as folder:
        system.run(pip, "wheel", "--wheel-dir", folder, f"mus[postgres] @ {source.url}")
        [wheel] = Path(folder).glob("mus-*.whl")
        stop_service()
        # Its version number may be the same, and pip would then leave it alone.
        system.run(pip, "install", "--no-index", "--force-reinstall", "--no-deps", wheel)
        system.run(pip, "install", "--no-index", "--find-links", folder, "mus[postgres]")
    _RECORD.write_bytes(msgspec.json.encode(source))


def _origin() -> str | None:
    if (settings.ASSET_DIR / "pyproject.toml").exists():
        return settings.ASSET_DIR.as_uri()
    origin = json.loads(distribution("mus").read_text("direct_url.json") or "{}")
    if version := origin.get("vcs_info"):
        return f"{version['vcs']}+{origin['url']}@{version['commit_id']}"
    return str(origin["url"]) if origin else None


def _as_it_is(url: str) -> Source | None:
    """None if it was a clone or a wheel that has gone."""
    if not url.startswith("file:"):
        return Source(url, "")
    root, digest = Path(unquote(urlsplit(url).path)), sha256()
    if not root.exists():
        return None
    tops = [root] if root.is_file() else [root / name for name in _SHIPPED]
    for path in sorted(path for top in tops for path in (top, *top.rglob("*"))):
        if path.is_file() and path.suffix not in (".pyc", ".mo"):
            digest.update(bytes(path.relative_to(root)) + sha256(path.read_bytes()).digest())
    return Source(url, digest.hexdigest())
