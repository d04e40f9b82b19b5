"""Stops the server from starting with voice settings that no call could use."""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.checks import Error

from rooms.voice.ice import stun_urls, turn_urls

_ADDRESS = r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::(?P<port>[0-9]{1,5}))?"
_STUN = re.compile(rf"stuns?:{_ADDRESS}")
_TURN = re.compile(rf"turns?:{_ADDRESS}(?:\?transport=(?:udp|tcp))?")


def check_ice_settings(**kwargs: Any) -> list[Error]:
    return [Error(cause, hint=hint, id=f"voice.E00{number}") for number, cause, hint in _faults()]


def _faults() -> Iterator[tuple[int, str, str]]:
    for name, urls, form, example in (
        ("MUS_STUN_URLS", stun_urls(), _STUN, "stun:turn.example.org:3478"),
        ("MUS_TURN_URLS", turn_urls(), _TURN, "turn:turn.example.org:3478?transport=udp"),
    ):
        for url in urls:
            match = form.fullmatch(url)
            if not match or not 0 < int(match["port"] or 3478) < 2**16:
                yield 1, f"{name} holds {url!r}, which browsers reject.", f"Write it like {example}."
    if turn_urls() and not settings.MUS_TURN_SECRET:
        yield (
            2,
            "MUS_TURN_URLS is set without MUS_TURN_SECRET, so the relay would refuse every player.",
            "Set MUS_TURN_SECRET to coturn's static-auth-secret.",
        )
    if settings.MUS_TURN_SECRET and not turn_urls():
        yield (
            3,
            "MUS_TURN_SECRET is set without MUS_TURN_URLS, so there is no relay to use it for.",
            "Set MUS_TURN_URLS, or unset the secret.",
        )
    if settings.MUS_VOICE_RELAY_ONLY and not turn_urls():
        yield (
            4,
            "MUS_VOICE_RELAY_ONLY is on without MUS_TURN_URLS, so no call could connect.",
            "Set MUS_TURN_URLS and MUS_TURN_SECRET, or turn it off.",
        )
