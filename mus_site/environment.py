"""Reads environment variables. A value that makes no sense stops the program, with its name and the cause."""

import os
import re
from collections.abc import Collection
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

_OFF = ("0", "false", "no", "n", "off")


def text(name: str) -> str:
    """Not `Env.str`, which would take a secret that starts with `$` for the name of another variable."""
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return [word for item in Env.parse_value(text(name), list) for word in item.split()]


def number(name: str, default: float) -> float:
    value = text(name) or str(default)
    # django-environ skips what it does not understand, and would read 1e3 as 13.
    if not re.fullmatch(r"\d+[.,]?|\d*[.,]\d+", value):
        raise SystemExit(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(Env.parse_value(value, float))


def choice(name: str, choices: Collection[str], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise SystemExit(f"{name} must be one of {', '.join(choices)}, not {text(name)!r}.")
    return value


def switch(name: str) -> bool:
    return bool(Env.parse_value(choice(name, (*Env.BOOLEAN_TRUE_STRINGS, *_OFF), "0"), bool))


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError as error:
        raise SystemExit(f"{name} must list IP addresses or networks: {error}.") from None


def site_address(name: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        address = urlsplit(text(name).lower().rstrip("/"))
        if (
            address.scheme in ("http", "https")
            and address.hostname
            and address.port != 0
            and not any(address[2:])
        ):
            return address
    except ValueError:
        pass
    raise SystemExit(f"{name} must be like https://mus.example.org, with no path, not {text(name)!r}.")


def redis_url(name: str) -> str:
    if text(name) and not text(name).startswith(("redis://", "rediss://")):
        raise SystemExit(f"{name} must be like redis://HOST:6379/0, or rediss:// for TLS.")
    return text(name)


def database(name: str, embedded: Path) -> dict[str, Any]:
    """The messages leave the value out, since it may hold a password."""
    scheme = text(name).partition("://")[0]
    if not text(name):
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": embedded}
    if scheme not in ("postgres", "postgresql", "sqlite"):
        raise SystemExit(f"{name} must be like postgres://USER:PASSWORD@HOST:5432/NAME.")
    if scheme != "sqlite" and not find_spec("psycopg_pool"):
        raise SystemExit(f"{name} needs the PostgreSQL driver. In a clone: pip install '.[postgres]'")
    try:
        return dict(Env.db_url_config(text(name)))
    except ValueError:
        raise SystemExit(f"{name} cannot be read. Check its port, and percent-encode its password.") from None
