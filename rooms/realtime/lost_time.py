"""When this process last kept players waiting, so that no clock or stand-in runs on that time.

Time is lost until the process starts, while it stands still, and while its database is slow or away.
"""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from math import inf
from time import monotonic, time
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError
from django.utils import timezone

T = TypeVar("T")
Clock = Callable[[], float]

#: A shorter delay is part of play.
STALL_SECONDS = 1.5
TICK_SECONDS = 0.5
#: A page that has lost its socket tries again within three seconds.
RETURN_SECONDS = 5.0
#: A shorter stall costs no page its socket, and so keeps nobody out of a room.
OUTAGE_SECONDS = 10.0


class LostTime:
    def __init__(self, clock: Clock = monotonic, wall_clock: Clock = time) -> None:
        self.clock, self.wall_clock = clock, wall_clock
        self._ended = -inf
        #: By the wall clock, which also shows a machine's sleep, and a clock that was set forward.
        self._ticked_at: float | None = None
        self._outage_ended: datetime | None = None

    def note(self, seconds: float = inf) -> None:
        """Records a loss that has just ended. `seconds` is how long it lasted, where that is known."""
        self._ended = self.clock()
        if seconds > OUTAGE_SECONDS:
            self._outage_ended = timezone.now()

    def outage_until(self) -> datetime | None:
        """As `until`, for waits of many minutes, which a busy server's stalls must not keep restarting."""
        self._look_for_a_stall()
        if self._outage_ended:
            # The clock may have been set back.
            self._outage_ended = min(self._outage_ended, timezone.now())
        return self._outage_ended

    def until(self) -> datetime | None:
        """When the latest loss ended."""
        ago = self._seconds_ago()
        return None if ago == inf else timezone.now() - timedelta(seconds=ago)

    def pages_are_returning(self) -> bool:
        return self._seconds_ago() < RETURN_SECONDS

    def note_wait(self, since: float, error: BaseException | None = None) -> None:
        """Records a loss if database work, asked for at the `monotonic` time `since`, was slow or failed."""
        if isinstance(error, OperationalError | InterfaceError):
            self.note()
        elif (waited := self.clock() - since) > STALL_SECONDS:
            self.note(waited)

    async def during(self, work: Awaitable[T]) -> T:
        began = self.clock()
        try:
            outcome = await work
        except Exception as error:
            self.note_wait(began, error)
            raise
        self.note_wait(began)
        return outcome

    def watched(self, application: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
        """Starts to keep watch at the application's first request, since daphne has no start-up event."""

        async def watching(scope: Any, receive: Any, send: Any) -> None:
            if self._ticked_at is None:
                self.note()
                self.tick()
            await application(scope, receive, send)

        return watching

    def tick(self) -> None:
        self._look_for_a_stall()
        self._ticked_at = self.wall_clock()
        asyncio.get_running_loop().call_later(TICK_SECONDS, self.tick, context=contextvars.Context())

    def _seconds_ago(self) -> float:
        # After a stall, a table's timer may fire before the tick does.
        self._look_for_a_stall()
        return self.clock() - self._ended

    def _look_for_a_stall(self) -> None:
        if self._ticked_at is not None and self.wall_clock() - self._ticked_at > TICK_SECONDS + STALL_SECONDS:
            self.note(self.wall_clock() - self._ticked_at)


lost_time = LostTime()
