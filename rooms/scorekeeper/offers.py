"""A finished match, as the scorekeeper's link offers it to a club or a tournament."""

import re

from django.dispatch import Signal
from django.http import HttpRequest
from msgspec import Struct

from accounts.text import folded, one_line

#: Room for a tournament's two longest names, and the word between them.
LONGEST_NAME = 130
_KEY = re.compile(r"[0-9a-f]{32}")
_GAMES = re.compile(r"[0-9]{1,2}")
_JOINER = re.compile(r"[&+/,]| (?:y|e|eta|ta|et|and|-|–) ")

#: Sent with an offer's `key`. An app that has recorded that match answers True.
key_asked = Signal()


class Offer(Struct, frozen=True):
    """The left-hand pair comes first. Whatever the link lacks is empty."""

    key: str
    names: tuple[str, str]
    games: tuple[int, int] | None

    @classmethod
    def of(cls, request: HttpRequest) -> "Offer":
        left, right = (one_line(request.GET.get(f"name_{side}", "")[:LONGEST_NAME]) for side in "ab")
        games_a, games_b = (request.GET.get(f"games_{side}", "") for side in "ab")
        whole = _GAMES.fullmatch(games_a) and _GAMES.fullmatch(games_b)
        return cls(key_in(request), (left, right), (int(games_a), int(games_b)) if whole else None)

    @property
    def players(self) -> list[list[str]]:
        """Each pair's name in its parts, folded: "Ane y Jon" gives "ane" and "jon"."""
        return [[part.strip() for part in _JOINER.split(folded(name)) if part.strip()] for name in self.names]


def key_in(request: HttpRequest) -> str:
    key = request.POST.get("key") or request.GET.get("key", "")
    return key if _KEY.fullmatch(key) else ""


def is_sent(key: str) -> bool:
    """Whether any app has recorded the match with this key."""
    return bool(key) and any(recorded for _app, recorded in key_asked.send(None, key=key))
