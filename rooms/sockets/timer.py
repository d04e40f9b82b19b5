"""Does what falls due in a live room with nobody asking: the pacer's steps, and the room's due actions."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from typing import Protocol

from django.utils import timezone

from games import pacer
from games.engine.calls import Call
from games.state.table import Table
from rooms.common.refusals import RefusedError
from rooms.realtime import database_queue
from rooms.realtime.lost_time import lost_time
from rooms.services import due_actions, matches
from rooms.sockets.commands import Command
from rooms.state.snapshot import Snapshot


class TimedRoom(Protocol):
    room_id: int

    async def current(self) -> Snapshot | None: ...

    async def refresh(self, *, publish: bool = False) -> None: ...

    async def play(self, command: Command) -> None: ...


class RoomTimer:
    def __init__(self, room: TimedRoom) -> None:
        self._room = room
        self._woken = asyncio.Event()
        #: Nothing is planned, so only a change that makes something due need wake it.
        self.idle = False

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            self.idle = False
            known, now = await self._room.current(), timezone.now()
            table = known.table if known else None
            step = pacer.next_step(table, known.attendance, now) if known and table else None
            action_at = next_action_at(known, now) if known else None
            if action_at and action_at <= now:
                await self._do_due_actions()
            elif table and step and step.at <= now:
                await self._take(table, step)
            else:
                waits = [(at - now).total_seconds() for at in (step.at if step else None, action_at) if at]
                self.idle = not waits
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(waits, default=None)):
                        await self._woken.wait()

    async def _do_due_actions(self) -> None:
        async with _turns(asyncio.get_running_loop()):
            # The room may have closed meanwhile.
            with suppress(RefusedError):
                await database_queue.run(due_actions.catch_up, self._room.room_id)
            await self._room.refresh(publish=True)

    async def _take(self, planned: Table, step: pacer.Step) -> None:
        thinks = step.task is pacer.Task.CALL
        call = await asyncio.to_thread(pacer.think, planned, step.seat) if thinks else None
        # The room may have gone back to its lobby meanwhile.
        with suppress(RefusedError):
            await self._room.play(partial(_take_if_unchanged, planned, step, call))


def next_action_at(known: Snapshot, now: datetime) -> datetime | None:
    """When the room's next action is due. A rematch waits for those whom the server may have kept away."""
    at = due_actions.next_due(known, now)
    if at and at == matches.rematch_time(known) and matches.undecided(known) and (lost := lost_time.until()):
        return max(at, lost + matches.RELOAD_WAIT)
    return at


@lru_cache(maxsize=1)
def _turns(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """A round's tables all fall due in the same instant, and calls must not queue behind the whole round."""
    return asyncio.Semaphore(max(1, database_queue.THREADS // 2))


def _take_if_unchanged(planned: Table, step: pacer.Step, call: Call | None, table: Table) -> Table:
    if (table.match_id, table.version) != (planned.match_id, planned.version):
        return table
    # Lost time is judged last of all, since this step may itself have waited for the database.
    return pacer.take(table, pacer.allowing_for(table, step, lost_time.until()), call)
