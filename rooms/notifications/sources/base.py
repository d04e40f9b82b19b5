from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import ClassVar

from django.db.models import Q
from msgspec import Struct

from rooms.notifications import limits
from rooms.notifications.models import Kind


class News(Struct, frozen=True, kw_only=True):
    #: The ids of the players whom it concerns.
    players: Collection[int | None]
    title: str
    #: Given the reader's time zone, and called in their language.
    body: Callable[[str], str]
    #: Those that show it. A tap leads to the first.
    pages: tuple[str, ...]
    #: After this it is of no use, even if the source's `lifetime` has not run out.
    until: datetime | None = None


class Source(ABC):
    """One sort of news, of one club or tournament as it is now.

    It is asked when something happens, and again just before each message goes.
    """

    #: Rows store it, so it never changes.
    name: ClassVar[str]
    kind: ClassVar[Kind]
    #: From when it happened. The default outlasts a night.
    lifetime: ClassVar[timedelta] = timedelta(hours=12)
    most: ClassVar[tuple[tuple[int, timedelta], ...]] = limits.OF_ANOTHER_KIND

    named: ClassVar[dict[str, type["Source"]]] = {}

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            Source.named[cls.name] = cls

    def __init__(self, subject: int) -> None:
        self.subject = subject

    def whom_it_may_concern(self) -> Q:
        """A quick filter on subscribers, which may let through too many. By default, the club's members."""
        return Q(player__club_members__club=self.subject)

    @abstractmethod
    def news(self, *about: int) -> News | None:
        """None if it is no longer true. Each person is told once for the same `about`."""
