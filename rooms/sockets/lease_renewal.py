"""Renews rooms' leases and looks for lost hints, in batches, since a query each would outweigh the play."""

import asyncio
import contextvars
import logging
from collections.abc import Collection, Sequence
from itertools import islice
from typing import Protocol

from rooms.realtime import database_queue
from rooms.realtime.lost_time import lost_time
from rooms.services import presence
from rooms.state.fingerprint import Fingerprint, fingerprints

logger = logging.getLogger(__name__)

GATHER_SECONDS = 1.0
#: Calls wait behind a batch, so none is long.
BATCH = 25
#: With this many rooms waiting the process is overloaded, and short batches would let their leases run out.
BACKLOG, LONG_BATCH = 150, 1000


class RenewedRoom(Protocol):
    room_id: int

    def leases_due(self) -> Collection[int]: ...

    def leases_renewed(self) -> None: ...

    def compare_with(self, fingerprint: Fingerprint) -> None: ...


class LeaseRenewal:
    def __init__(self) -> None:
        self._waiting: dict[RenewedRoom, None] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, room: RenewedRoom) -> None:
        self._waiting[room] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._renew_all(), context=contextvars.Context())

    def cancel(self, room: RenewedRoom) -> None:
        self._waiting.pop(room, None)

    async def _renew_all(self) -> None:
        while self._waiting:
            if len(self._waiting) < BATCH:
                await asyncio.sleep(GATHER_SECONDS)
            rooms = list(islice(self._waiting, BATCH if len(self._waiting) < BACKLOG else LONG_BATCH))
            for room in rooms:
                self.cancel(room)
            try:
                await lost_time.during(self._renew(rooms))
            except Exception:
                logger.exception("Could not check on %s rooms; their next heartbeat tries again", len(rooms))
                self._waiting.clear()

    @staticmethod
    async def _renew(rooms: Sequence[RenewedRoom]) -> None:
        if due := {room: leases for room in rooms if (leases := room.leases_due())}:
            await database_queue.run(presence.renew, {room.room_id: leases for room, leases in due.items()})
        for room in due:
            room.leases_renewed()
        found = await database_queue.run(fingerprints, [room.room_id for room in rooms]) if rooms else {}
        if ahead := [room_id for room_id, one in found.items() if presence.is_ahead(one.attendance)]:
            await database_queue.run(presence.set_back, ahead)
            found |= await database_queue.run(fingerprints, ahead)
        for room in rooms:
            if room.room_id in found:
                room.compare_with(found[room.room_id])


lease_renewal = LeaseRenewal()
