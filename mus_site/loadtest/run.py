"""One load test: the game in quiet, then beside each case, and then the relay, with as many calls."""

import asyncio
import gc
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from random import Random
from time import monotonic
from typing import Any, TypeVar

from django.core.management import CommandError
from django.db import connection
from msgspec.structs import replace
from rich.progress import Progress

from mus_site.loadtest import ledger
from mus_site.loadtest.cases import cases_for
from mus_site.loadtest.cases.case import Case, Scene, close_all
from mus_site.loadtest.cases.faults import TURN_CLOCK
from mus_site.loadtest.plan import Plan
from mus_site.loadtest.report import Figures, Timing, beside, figures_of
from mus_site.loadtest.stage import MUS, RELAY, Servers, Stage
from mus_site.loadtest.tables import CALL_SECONDS, Measurements, RelayTable, TimedTable

T = TypeVar("T")

#: In the churn. Otherwise all pages connect at once.
CONNECTING_AT_ONCE = 8
BOOKED_AT_ONCE = 25


class LoadTest:
    def __init__(self, plan: Plan, stage: Stage, progress: Progress) -> None:
        self._plan, self._stage, self._progress = plan, stage, progress
        self._rng = Random(plan.seed)
        # Tables start at random moments, so calls sometimes bunch, as people's do.
        self._offsets = [self._rng.uniform(0, min(CALL_SECONDS, plan.seconds)) for _ in range(plan.tables)]

    async def run(self) -> dict[str, Any]:
        plan = self._plan
        load = os.getloadavg()[0] if hasattr(os, "getloadavg") else None
        with self._stage.servers(MUS, plan.processes) as servers:
            scene = Scene(plan, self._stage, servers, self._rng)
            tables, cases = scene.tables, cases_for(scene)
            await self._seed(scene, list(cases.values()))
            # The first socket loads code and templates that every later one shares.
            await self._connect(scene, tables[:1])
            await tables[0].close()
            idle = servers.memory_kb()
            connecting = await self._connect(scene, tables)
            await self._play("Warming up", tables, CALL_SECONDS)
            game = await self._time_match("Playing", scene)
            memory = [servers.memory_kb()]
            if plan.churn:
                await self._churn(scene, -(-plan.churn // len(tables[0].seats)))
                memory.append(servers.memory_kb())
            results = {name: await self._try(name, case, game) for name, case in cases.items()}
            await close_all(tables)
        with self._stage.servers(RELAY, plan.processes) as servers:
            relays = [
                RelayTable(number, servers.ports, Random(scene.seed())) for number in range(plan.tables)
            ]
            await self._connect(scene, relays)
            await self._play("Warming up", relays, CALL_SECONDS)
            relay = await self._time("Relaying", relays, servers)
            await close_all(relays)
        sockets = sum(len(table.seats) for table in tables)
        return {
            "tables": plan.tables,
            "sockets": sockets,
            "seconds": plan.seconds,
            "computers": plan.computers,
            "processes": plan.processes,
            "database": connection.vendor,
            "flush_ms": plan.flush_ms,
            "redis": self._stage.has_redis,
            "load_average_before": load and round(load, 2),
            **figures_of(game, relay, [(used - idle) / sockets for used in memory]),
            "idle_mb": round(idle / 1024),
            "all_in_s": round(connecting, 2),
            "cases": results,
        }

    async def _seed(self, scene: Scene, cases: Sequence[Case]) -> None:
        plan = self._plan
        people, turn_clock = 1 if plan.computers else 4, TURN_CLOCK if plan.restart or plan.crash else 0
        counts = [min(BOOKED_AT_ONCE, plan.tables - done) for done in range(0, plan.tables, BOOKED_AT_ONCE)]
        for booked in await self._each(
            "Dealing", [partial(scene.book, n, people, turn_clock) for n in counts]
        ):
            scene.tables += booked
        if cases:
            await self._each("Preparing the cases", [case.prepare for case in cases])

    async def _connect(self, scene: Scene, tables: Sequence[TimedTable]) -> float:
        [seconds] = await self._each("Connecting", [partial(scene.let_in, tables)])
        if seconds is None:
            whole = sum(table.whole for table in tables)
            raise CommandError(f"Only {whole} of {len(tables)} tables connected in time. Try fewer --tables.")
        return seconds

    async def _try(self, name: str, case: Case, quiet: Timing) -> Figures:
        details: Figures = {}

        async def happen() -> None:
            details.update(await case.happen())

        timing = await self._time_match(f"Beside {name.replace('_', ' ')}", case.scene, happen)
        await case.clear_up()
        # What it leaves the server to do is no part of the next one.
        await self._play("Settling", case.scene.tables, CALL_SECONDS)
        return beside(quiet, timing, details)

    async def _time_match(
        self, label: str, scene: Scene, meanwhile: Callable[[], Awaitable[None]] | None = None
    ) -> Timing:
        codes = [table.booking.code for table in scene.tables]
        earlier = await self._stage.ask(ledger.calls_so_far, codes)
        timing = await self._time(label, scene.tables, scene.servers, meanwhile)
        stored = await self._stage.ask(ledger.calls_since, codes, earlier)
        return replace(timing, calls=len(stored), balance=ledger.balance(timing.tally.seen, stored))

    async def _time(
        self,
        label: str,
        tables: Sequence[TimedTable],
        servers: Servers,
        meanwhile: Callable[[], Awaitable[None]] | None = None,
    ) -> Timing:
        tally = Measurements()
        for table in tables:
            table.tally = tally
        # A pause of this process's own collector would be taken for the server's.
        gc.disable()
        cpu, began = servers.cpu_seconds(), monotonic()
        await self._play(label, tables, self._plan.seconds, meanwhile)
        cpu, elapsed = servers.cpu_seconds() - cpu, monotonic() - began
        gc.enable()
        for table in tables:
            table.tally = Measurements()
        return Timing(tally, cpu, elapsed, len(tally.delays))

    async def _play(
        self,
        label: str,
        tables: Sequence[TimedTable],
        seconds: float,
        meanwhile: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        start = monotonic()
        end = float("inf") if meanwhile else start + seconds

        async def keep_calling(table: TimedTable, due: float) -> None:
            while due < end:
                await asyncio.sleep(due - monotonic())
                if due < end:
                    await table.call(due)
                due += CALL_SECONDS

        async def draw() -> None:
            bar = self._progress.add_task(label, total=seconds)
            while (left := end - monotonic()) > 0:
                await asyncio.sleep(min(left, 1))
                self._progress.update(bar, completed=monotonic() - start, refresh=True)

        playing = asyncio.gather(
            draw(), *map(keep_calling, tables, (start + offset for offset in self._offsets))
        )
        if meanwhile:
            await meanwhile()
            end = max(start + seconds, monotonic())
        await playing

    async def _churn(self, scene: Scene, count: int) -> None:
        async def reopen(table: TimedTable) -> None:
            await table.close()
            await scene.let_in([table])

        for done in range(0, count, len(scene.tables)):
            jobs = [partial(reopen, table) for table in scene.tables[: count - done]]
            await self._each("Coming and going", jobs, CONNECTING_AT_ONCE)

    async def _each(
        self, label: str, jobs: Sequence[Callable[[], Awaitable[T]]], at_once: int = 1
    ) -> list[T]:
        bar, gate = self._progress.add_task(label, total=len(jobs)), asyncio.Semaphore(at_once)

        async def one(number: int) -> T:
            async with gate:
                result = await jobs[number]()
            self._progress.update(bar, advance=1, refresh=at_once == 1 or number % 10 == 0)
            return result

        return await asyncio.gather(*map(one, range(len(jobs))))
