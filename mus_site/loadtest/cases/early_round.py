"""The round of `round.py`, to which the players come beforehand, and which starts by the clock."""

import asyncio
from datetime import timedelta
from math import inf
from time import monotonic

from django.utils import timezone

from mus_site.loadtest import organiser
from mus_site.loadtest.browser import Answer
from mus_site.loadtest.cases.round import Evening, Round
from mus_site.loadtest.followers import Follower
from mus_site.loadtest.report import Figures

#: Between two people who go to their tables.
SITTING_SECONDS = 0.25
#: The time is set from outside the servers, whose rooms learn of it at a heartbeat.
NOTICE = timedelta(seconds=12)


class EarlyRound(Round):
    async def prepare(self) -> None:
        await self._draw(self.scene.plan.early)
        await self.scene.stage.ask(organiser.time_round, self._desk.code, timedelta(hours=6))

    async def happen(self) -> Figures:
        return await self._hold(EarlyEvening)


class EarlyEvening(Evening):
    def own_figures(self) -> Figures:
        return {"dealt_too_soon": sum(seconds < 0 for seconds in self.dealt_after)}

    async def _play_round(self, fours: dict[int, list[Follower]]) -> None:
        phones = [phone for four in fours.values() for phone in four]
        self._rng.shuffle(phones)
        self._delays = {phone: turn * SITTING_SECONDS for turn, phone in enumerate(phones)}
        self._started_at = inf
        playing = (self._play(one, four) for one, four in fours.items())
        await asyncio.gather(self._start_once_all_wait(len(fours)), *playing)

    async def _go_to_table(self, fixture_id: int, phone: Follower) -> Answer:
        await asyncio.sleep(self._delays[phone])
        return await super()._go_to_table(fixture_id, phone)

    async def _start_once_all_wait(self, tables: int) -> None:
        """How long they take to gather is not known beforehand, so only then is the round given its time."""
        while sum(table.all_ready or table.whole for table in self.tables) < tables:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        start = await asyncio.to_thread(organiser.time_round, self._code, NOTICE)
        self._started_at = monotonic() + (start - timezone.now()).total_seconds()
