import asyncio
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from msgspec import Struct

from games.bots import Level
from games.state.table import Setup
from mus_site.loadtest import bookings
from mus_site.loadtest.browser import Browser
from mus_site.loadtest.plan import Plan
from mus_site.loadtest.report import Figures
from mus_site.loadtest.stage import Servers, Stage
from mus_site.loadtest.tables import MatchTable, TimedTable


class Scene(Struct):
    plan: Plan
    stage: Stage
    servers: Servers
    rng: Random
    #: Those that are timed.
    tables: list[MatchTable] = []

    def seed(self) -> int:
        return self.rng.getrandbits(32)

    def browser(self, cookie: str = "", language: str = "en") -> Browser:
        return Browser(self.rng.choice(self.servers.ports), cookie, language)

    async def book(
        self, count: int, people: int, turn_clock: int = 0, to_speak: bool = False
    ) -> list[MatchTable]:
        setup, seeds = Setup(level=Level.HARD, turn_clock=turn_clock), [self.seed() for _ in range(count)]
        booked = await self.stage.ask(bookings.book_all, setup, people, seeds, to_speak)
        return [MatchTable(booking, self.servers.ports, Random(self.seed())) for booking in booked]

    async def let_in(self, tables: Sequence[TimedTable]) -> float | None:
        return await let_in(tables, self.rng, self.plan.give_up)


class Case:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    async def prepare(self) -> None:
        """Before anything is timed."""

    async def happen(self) -> Figures:
        """The tables play until this returns, and for the plan's seconds at least."""
        raise NotImplementedError

    async def clear_up(self) -> None:
        """Before the next case."""


async def let_in(tables: Sequence[TimedTable], rng: Random, give_up: int) -> float | None:
    """Opens all their pages at once, in any order. Gives the seconds until the last was in, or None."""
    pages, began = [(table, seat) for table in tables for seat in table.seats], monotonic()
    rng.shuffle(pages)
    for table, seat in pages:
        table.open_page(seat)
    return await all_in(tables, began, give_up)


async def all_in(tables: Sequence[TimedTable], since: float, give_up: int) -> float | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(give_up):
            while not all(table.whole for table in tables):
                await asyncio.gather(*(table.open() for table in tables))
        return max(table.whole_since for table in tables) - since
    return None


async def close_all(tables: Sequence[TimedTable]) -> None:
    await asyncio.gather(*(table.close() for table in tables))
