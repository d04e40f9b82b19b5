"""The server tidies up after itself, so an operator needs no cron job."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from rooms import database
from rooms.models import IDLE_LIFETIME, Room
from rooms.services import doors

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
#: Play shares the database thread, so one job closes only so many rooms.
BATCH = 20


def close_idle_rooms() -> int:
    idle = Room.objects.filter(closed=False, active_at__lte=timezone.now() - IDLE_LIFETIME)[:BATCH]
    for room in idle:
        doors.close(room)
    return len(idle)


async def sweep() -> None:
    while await database.run(close_idle_rooms):
        pass
    await database.run(SessionStore.clear_expired)


class Housekeeper:
    """Wraps the application to start sweeping at its first request, since daphne has no start-up event."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._task is None:
            self._task = asyncio.create_task(self._sweep_for_ever(), context=contextvars.Context())
        await self._application(scope, receive, send)

    async def _sweep_for_ever(self) -> None:
        while True:
            try:
                await sweep()
            except Exception:
                logger.exception("Housekeeping failed; it will try again")
            await asyncio.sleep(SWEEP_SECONDS)
