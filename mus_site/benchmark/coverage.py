"""What the site can be asked, and which of that the cases ask."""

from collections.abc import Iterable, Iterator
from string import Formatter
from urllib.parse import urlsplit

from django.urls import URLPattern, URLResolver, get_resolver, resolve

from mus_site.benchmark.steps import Case, Message
from rooms.sockets import messages

#: By the last word of a fact's name, something that its address accepts. Any other fact is a number.
_SAMPLES = {"club": "ACDEFG", "room": "ACDEFG", "day": "2030-06-01", "key": "a" * 32}


def offered() -> set[str]:
    """Each address, each `do` of a tournament's forms, and each type of message."""
    kinds = {f"socket {kind.__struct_config__.tag}" for kind in messages.KINDS}
    return {*_addresses(get_resolver().url_patterns, ""), *kinds}


def asked_by(cases: Iterable[Case]) -> set[str]:
    found = set()
    for step in (case.measured for case in cases):
        if isinstance(step, Message):
            found.add(f"socket {step.body.get('type')}")
            continue
        names = (name for _text, name, _format, _conversion in Formatter().parse(step.address) if name)
        path = step.address.format_map({name: _SAMPLES.get(name.rpartition("_")[2], 1) for name in names})
        route = _plain(resolve(urlsplit(path).path).route)
        found |= {route, f"{route} {step.form.get('do')}"}
    return found


def _addresses(patterns: Iterable[URLPattern | URLResolver], prefix: str) -> Iterator[str]:
    for one in patterns:
        route = prefix + _plain(str(one.pattern)).removeprefix("/" if prefix else "")
        if isinstance(one, URLResolver):
            yield from _addresses(one.url_patterns, route)
        else:
            yield route
            yield from (f"{route} {action}" for action in getattr(one.callback, "actions", ()))


def _plain(route: str) -> str:
    return "/" + route.removeprefix("^")
