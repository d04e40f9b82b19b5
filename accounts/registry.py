"""What each app keeps about a player, and how it is named, exported, merged and deleted.

An app takes part with a `PART` in its `personal_data` module. Their order is that of `INSTALLED_APPS`.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule
from msgspec import Struct

from accounts.models import FORMER_PLAYER, Player


class Stage(Enum):
    """Of the job that merges or deletes a player, in order."""

    #: Where other people may be waiting.
    TABLES = auto()
    GROUPS = auto()
    HISTORY = auto()
    LAST = auto()


class Handover(Struct):
    """All that `source` holds passes to `target`, which is `FORMER_PLAYER` in a deletion."""

    source: int
    target: int = FORMER_PLAYER
    #: What the parts' `merge_now` returned.
    state: Mapping[str, Any] = {}
    #: The rooms to announce once `source` is gone.
    room_ids: set[int] = set()


class Holding(Struct, frozen=True):
    words: str
    #: A club or a tournament that nobody else can open, and that a deletion would take along.
    sole: bool = False
    #: It counts things, rather than naming one.
    is_count: bool = False


#: It makes its own transactions, harmless a second time. A long one yields between them, as a job does.
Step = Callable[[Handover], Iterable[Any] | None]


class Part(Struct, frozen=True, kw_only=True):
    holdings: Callable[[Player], Iterable[Holding]] = lambda player: ()
    export: Callable[[Player], dict[str, Any]]
    #: In the transaction that signs the player out, so they must be quick, however long the history.
    merge_now: Callable[[Player, Player], dict[str, Any] | None] = lambda source, target: None
    erase_now: Callable[[Player], object] = lambda player: None
    merge: Mapping[Stage, Step] = {}
    erase: Mapping[Stage, Step] = {}


@cache
def parts() -> tuple[Part, ...]:
    """From the top app down, so each can still use what those below it keep."""
    having = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "personal_data"))
    return tuple(import_module(f"{app.name}.personal_data").PART for app in having)


def counted(*kinds: tuple[Any, int]) -> list[Holding]:
    """Each kind is an `ngettext_lazy` and its number. Those of which there are none are left out."""
    return [Holding(words % {"number": number}, is_count=True) for words, number in kinds if number]
