"""Runs the periodic chores inside the server, so that an operator needs no cron job."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.jobs import runner
from games.runtime import checkpoints
from rooms.maintenance import retention, signals
from rooms.models import IDLE_LIFETIME, Room
from rooms.realtime import database_queue
from rooms.services import membership
from rooms.sockets.live import LiveRoom

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
MAINTENANCE_SECONDS = checkpoints.SECONDS
JOB_SECONDS = 2
TIDY_SECONDS = 24 * 3600
CENSUS_SECONDS = 60
HALF_MINUTE = 30
#: Play shares the database thread, so one job closes only so many rooms.
BATCH = 20


def close_idle_rooms() -> int:
    idle = Room.objects.filter(closed=False, active_at__lte=timezone.now() - IDLE_LIFETIME)[:BATCH]
    for room in idle:
        membership.close(room)
    return len(idle)


async def sweep() -> None:
    while await database_queue.run(close_idle_rooms):
        pass
    await database_queue.run(SessionStore.clear_expired)


async def tidy() -> None:
    # Not at the start, when every page is coming back.
    await asyncio.sleep(SWEEP_SECONDS)
    await database_queue.run(retention.enqueue_cleanup)


async def do_jobs() -> None:
    while await database_queue.run(runner.any_due):
        await runner.worker.ask(runner.run_next)


async def tell_the_time() -> None:
    await database_queue.run(signals.half_minute.send, None)


async def take_census() -> None:
    rooms, sockets = LiveRoom.count()
    if rooms:
        logger.info("%s sockets in %s rooms", sockets, rooms)


class Housekeeper:
    """Wraps the application. A bare daphne has no start-up event, so there the first request starts it."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        chores = {
            sweep: SWEEP_SECONDS,
            tidy: TIDY_SECONDS - SWEEP_SECONDS,
            tell_the_time: HALF_MINUTE,
            do_jobs: JOB_SECONDS,
            database_queue.maintain: MAINTENANCE_SECONDS,
            take_census: CENSUS_SECONDS,
        }
        self._tasks = self._tasks or [
            asyncio.get_event_loop().create_task(_repeat(*chore), context=contextvars.Context())
            for chore in chores.items()
        ]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._tasks:
            self.start()
        await self._application(scope, receive, send)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except Exception:
            logger.exception("Housekeeping (%s) failed; it will try again", chore.__name__)
        await asyncio.sleep(seconds)
