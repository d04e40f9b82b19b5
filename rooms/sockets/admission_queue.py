"""The queue of sockets that are open, and wait to be let into their rooms.

After a restart every page comes at once. A room's pages go in together, for little more than the cost of one,
and so few rooms at a time that calls never queue behind the crowd.
"""

import asyncio
import contextvars
import logging
from collections.abc import Sequence
from itertools import islice
from time import monotonic
from typing import Any

from msgspec import Struct

from games.engine.record import UnknownRulesError
from rooms import limits, refusals
from rooms.common.refusals import RefusedError
from rooms.realtime import database_queue
from rooms.realtime.lost_time import lost_time
from rooms.services import presence
from rooms.state import queries

logger = logging.getLogger(__name__)


class Admission(Struct, frozen=True):
    room_id: int
    connection_id: int
    player_id: int
    sign_outs: int


#: Ends with an admission, `RefusedError` or the database's error. Cancelling it leaves the queue.
PendingAdmission = asyncio.Future[Admission]


class AdmissionQueue:
    def __init__(self) -> None:
        #: By room code, in the order of each room's first: the socket's user, and when it came.
        self._waiting: dict[str, dict[PendingAdmission, tuple[Any, float]]] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def join(self, code: str, user: Any) -> PendingAdmission:
        """Adds a socket to the queue. `user` may be lazy, and is only looked at on a database thread."""
        pending: PendingAdmission = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(code, {})[pending] = (user, monotonic())
        self._tasks = [task for task in self._tasks if not task.done()]
        if len(self._tasks) < max(1, database_queue.THREADS // 2):
            self._tasks.append(asyncio.create_task(self._admit_all(), context=contextvars.Context()))
        return pending

    async def _admit_all(self) -> None:
        while self._waiting:
            code = next(iter(self._waiting))
            waiting = iter([entry for entry in self._waiting.pop(code).items() if not entry[0].done()])
            group = dict(islice(waiting, limits.MEMBERS))
            if others := dict(waiting):
                self._waiting[code] = others
            if group:
                await self._admit(code, group)

    @staticmethod
    async def _admit(code: str, group: dict[PendingAdmission, tuple[Any, float]]) -> None:
        users, times = zip(*group.values(), strict=True)
        lost_time.note_wait(min(times))
        outcomes: Sequence[Admission | Exception]
        try:
            outcomes = await lost_time.during(
                database_queue.run(_arrive, code, users, lost_time.pages_are_returning())
            )
        except Exception as error:
            outcomes = [error] * len(group)
        gone = []
        for pending, outcome in zip(group, outcomes, strict=True):
            if pending.done():
                gone += [outcome.connection_id] if isinstance(outcome, Admission) else []
            elif isinstance(outcome, Admission):
                pending.set_result(outcome)
            else:
                pending.set_exception(outcome)
        try:
            for connection_id in gone:
                await database_queue.run(presence.depart, connection_id)
        except Exception:
            logger.exception("Could not end the lease of a page that left the queue; it will run out")


def _arrive(code: str, users: Sequence[Any], after_lost_time: bool) -> list[Admission | Exception]:
    player_ids = [user.pk for user in users]
    room = queries.room_with.first(code) if any(player_ids) else None
    if room is None:
        return [RefusedError(refusals.UNKNOWN) for _ in users]
    try:
        connections = presence.arrive_together(room.pk, player_ids, after_lost_time=after_lost_time)
    except UnknownRulesError:
        connections = [None] * len(users)
    return [
        Admission(room.pk, connection_id, user.pk, user.sign_outs)
        if connection_id
        else RefusedError(refusals.NOT_INSIDE)
        for user, connection_id in zip(users, connections, strict=True)
    ]


admission_queue = AdmissionQueue()
