"""One load test: the game and then the relay, with as many tables, calling as often."""

import asyncio
import gc
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from random import Random
from time import monotonic
from typing import TypeVar

from django.conf import settings
from django.db import connection
from msgspec import Struct
from rich.progress import Progress

from games.bots import Level
from games.state.table import Setup
from mus_site.loadtest import seeding
from mus_site.loadtest.report import Figures, Timing, figures_of
from mus_site.loadtest.stage import MUS, RELAY, Servers, Stage
from mus_site.loadtest.tables import MatchTable, RelayTable, Tally, TimedTable

T = TypeVar("T")

CALL_SECONDS = 3.0
CONNECTING_AT_ONCE = 8


class Plan(Struct, frozen=True):
    tables: int
    seconds: int
    #: One person and three Hard computers at each table, in place of four people.
    computers: bool
    processes: int
    #: Connections that come and go afterwards.
    churn: int
    seed: int


class LoadTest:
    def __init__(self, plan: Plan, stage: Stage, progress: Progress) -> None:
        self._plan, self._stage, self._progress = plan, stage, progress
        self._rng = Random(plan.seed)

    async def run(self) -> Figures:
        plan = self._plan
        load = os.getloadavg()[0] if hasattr(os, "getloadavg") else None
        with self._stage.servers(MUS, plan.processes) as servers:
            tables = await self._each("Dealing", [partial(self._book, servers)] * plan.tables, at_once=1)
            # The first socket loads code and templates that every later one shares.
            await self._reopen(tables[0])
            await tables[0].close()
            idle = servers.memory_kb()
            game = await self._time("Playing", tables, servers, stored=True)
            memory = [idle, servers.memory_kb()]
            sockets = sum(len(table.seats) for table in tables)
            if plan.churn:
                count = -(-plan.churn // len(tables[0].seats))
                await self._churn(tables, count)
                memory.append(servers.memory_kb())
            await asyncio.gather(*(table.close() for table in tables))
        with self._stage.servers(RELAY, plan.processes) as servers:
            relays = [RelayTable(number, servers.ports, self._fork()) for number in range(plan.tables)]
            relay = await self._time("Relaying", relays, servers, stored=False)
            await asyncio.gather(*(table.close() for table in relays))
        return {
            "tables": plan.tables,
            "sockets": sockets,
            "seconds": plan.seconds,
            "computers": plan.computers,
            "processes": plan.processes,
            "database": connection.vendor,
            "redis": bool(settings.REDIS_URL),
            "load_average_before": load and round(load, 2),
            **figures_of(game, relay, [(used - idle) / sockets for used in memory[1:]]),
            "idle_mb": round(idle / 1024),
        }

    def _fork(self) -> Random:
        return Random(self._rng.getrandbits(64))

    async def _book(self, servers: Servers) -> MatchTable:
        people = 1 if self._plan.computers else 4
        booking = await self._stage.ask(
            seeding.book, Setup(level=Level.HARD), people, self._rng.getrandbits(32)
        )
        return MatchTable(booking, servers.ports, self._fork())

    async def _time(
        self, label: str, tables: Sequence[TimedTable], servers: Servers, *, stored: bool
    ) -> Timing:
        await self._each("Connecting", [table.open for table in tables])
        await self._play("Warming up", tables, CALL_SECONDS)
        tally = Tally()
        for table in tables:
            table.tally = tally
        before = await self._stage.ask(seeding.stored_calls) if stored else (0, 0)
        # A pause of this process's own collector would be taken for the server's.
        gc.disable()
        cpu, began = servers.cpu_seconds(), monotonic()
        await self._play(label, tables, self._plan.seconds)
        cpu, elapsed = servers.cpu_seconds() - cpu, monotonic() - began
        gc.enable()
        for table in tables:
            table.tally = Tally()
        after = await self._stage.ask(seeding.stored_calls) if stored else (len(tally.delays),) * 2
        return Timing(tally, cpu, elapsed, after[0] - before[0], after[1] - before[1])

    async def _play(self, label: str, tables: Sequence[TimedTable], seconds: float) -> None:
        start = monotonic()

        async def keep_calling(table: TimedTable, due: float) -> None:
            while due < start + seconds and monotonic() < start + seconds:
                await asyncio.sleep(due - monotonic())
                await table.call()
                due += CALL_SECONDS

        # Tables start at random moments, so calls sometimes bunch, as people's do.
        offsets = [self._rng.uniform(0, min(CALL_SECONDS, seconds)) for _ in tables]
        calling = asyncio.gather(*map(keep_calling, tables, (start + offset for offset in offsets)))
        bar = self._progress.add_task(label, total=seconds)
        while (left := start + seconds - monotonic()) > 0:
            await asyncio.sleep(min(left, 1))
            self._progress.update(bar, completed=monotonic() - start, refresh=True)
        await calling

    async def _churn(self, tables: Sequence[TimedTable], count: int) -> None:
        for done in range(0, count, len(tables)):
            await self._each(
                "Coming and going", [partial(self._reopen, table) for table in tables[: count - done]]
            )

    @staticmethod
    async def _reopen(table: TimedTable) -> None:
        await table.close()
        await table.open()

    async def _each(
        self, label: str, jobs: Sequence[Callable[[], Awaitable[T]]], at_once: int = CONNECTING_AT_ONCE
    ) -> list[T]:
        bar, gate = self._progress.add_task(label, total=len(jobs)), asyncio.Semaphore(at_once)

        async def one(number: int) -> T:
            async with gate:
                result = await jobs[number]()
            self._progress.update(bar, advance=1, refresh=number % 10 == 0)
            return result

        return await asyncio.gather(*map(one, range(len(jobs))))
