"""Fills a temporary database at each size, and takes the cases in it."""

import asyncio
import gc
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from django.db import connection, connections
from msgspec import Struct

from accounts.models import Player
from games import services as games
from games.runtime.workers import Worker
from mus_site.benchmark import data
from mus_site.benchmark.meter import Meter
from mus_site.benchmark.steps import Case, Facts, Message, Request, Step
from mus_site.benchmark.visitors import Browsers, Sockets, StepError, Weight
from mus_site.loadtest.people import cookies_of
from rooms.common import rates
from rooms.realtime import database_queue


class Cost(Struct, frozen=True):
    cpu_ms: float
    queries: int
    weight: Weight


class Bench:
    def __init__(self, seed: int, meter: Meter, loop: asyncio.Runner, empty: sqlite3.Connection) -> None:
        self._seed, self._meter, self._loop, self._empty = seed, meter, loop, empty

    def costs(self, cases: Sequence[Case], scale: int, runs: int) -> Iterator[Cost]:
        """The median of each, after one run more that loads its templates."""
        _restore(self._empty)
        games.chance.seed(self._seed)
        facts = data.make(scale, self._seed)
        players = list(Player.objects.order_by("pk"))
        cookies = {player.pk: cookie for player, cookie in zip(players, cookies_of(players), strict=True)}
        browsers = Browsers(facts, cookies, self._meter)
        sockets = Sockets(facts, cookies, self._meter, self._loop)
        # As in the server, where full collections are rare.
        gc.collect()
        gc.freeze()
        with _copy_of_database() as filled:
            for case in cases:
                found = []
                for run in range(runs + 1):
                    facts["run"] = run
                    games.chance.seed(f"{self._seed} {run}")
                    found.append(self._once(case, facts, browsers, sockets, weigh=run == runs))
                    if self._meter.wrote:
                        _restore(filled)
                        self._meter.wrote = False
                yield Cost(median(one.cpu_ms for one in found[1:]), found[-1].queries, found[-1].weight)

    def _once(self, case: Case, facts: Facts, browsers: Browsers, sockets: Sockets, *, weigh: bool) -> Cost:
        def prepare(step: Step) -> object:
            if isinstance(step, Request):
                return browsers.take(step)
            return sockets.take(step) if isinstance(step, Message) else step(facts)

        rates.forget_uses()
        browsers.forget()
        try:
            for step in case.before:
                prepare(step)
            last = case.measured
            with self._meter.profiling(facts["run"] > 0):
                weight = browsers.take(last, weigh=weigh) if isinstance(last, Request) else sockets.take(last)
            return Cost(self._meter.cpu_ms, self._meter.queries, weight)
        except StepError as error:
            raise StepError(f"{case.name}: {error}") from None
        finally:
            sockets.close()


@contextmanager
def bench(seed: int, meter: Meter) -> Iterator[Bench]:
    """Call with an empty SQLite database. A worker's work is done in this process, so that it is counted."""

    def here(_worker: Worker, work: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return work(*args, **kwargs)

    with (
        patch.object(Worker, "run", here),
        patch.object(Worker, "wake"),
        patch.object(games, "chance", Random()),
        meter.attached(),
        asyncio.Runner() as loop,
        _copy_of_database() as empty,
    ):
        try:
            yield Bench(seed, meter, loop, empty)
        finally:
            loop.run(database_queue.run(connections.close_all))


@contextmanager
def _copy_of_database() -> Iterator[sqlite3.Connection]:
    connection.ensure_connection()
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        yield copy


def _restore(copy: sqlite3.Connection) -> None:
    connection.ensure_connection()
    copy.backup(connection.connection)
    # SQLite now reads its schema again, which is no part of the next case.
    Player.objects.exists()
