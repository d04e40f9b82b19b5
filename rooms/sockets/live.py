"""A room as one process holds it while any of its sockets is there.

It owns nothing: it reads the room once for all those sockets, and takes the steps that fall due.
Other processes may be doing the same for the same room.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar, Protocol

from django.utils import timezone
from msgspec.structs import replace

from games import pacer
from games.state.table import Table
from rooms import database, refusals, snapshot
from rooms.layers import channel_layer, group_of, publish_change
from rooms.refusals import RoomRefusedError
from rooms.services import presence
from rooms.snapshot import Snapshot
from rooms.voice.line import Line
from rooms.voice.switchboard import Switchboard

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
#: Every so many heartbeats the leases are renewed and the room is read again, which heals a lost hint.
HEARTBEATS_PER_RENEWAL = 3
RETRY_SECONDS = 1.0


class Socket(Protocol):
    player_id: int
    connection_id: int
    line: Line

    async def show(self, snapshot: Snapshot) -> None: ...

    async def beat(self, snapshot: Snapshot) -> None: ...

    async def drop(self, code: int) -> None: ...


class LiveRoom:
    _by_id: ClassVar[dict[int, "LiveRoom"]] = {}

    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.sockets: list[Socket] = []
        self.snapshot: Snapshot | None = None
        self.voice = Switchboard(room_id)
        self._channel = ""
        # Changes and their updates go one at a time, so no page is sent an older state after a newer one.
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()
        self._tasks = [
            asyncio.create_task(self._keep(loop), context=contextvars.Context())
            for loop in (self._listen, self._pace, self._heartbeat)
        ]

    @classmethod
    def enter(cls, room_id: int, socket: Socket) -> "LiveRoom":
        if room_id not in cls._by_id:
            cls._by_id[room_id] = cls(room_id)
        cls._by_id[room_id].sockets.append(socket)
        cls._by_id[room_id].voice.plug(socket.line)
        return cls._by_id[room_id]

    async def leave(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        if not self.sockets:
            del self._by_id[self.room_id]
            for task in self._tasks:
                task.cancel()
        await self.voice.unplug(socket.line)
        await database.run(presence.depart, socket.connection_id)
        await self.refresh(publish=True)

    async def refresh(self, *, publish: bool = False) -> None:
        if self.sockets:
            async with self._turn:
                await self._adopt(await database.run(snapshot.load, self.room_id))
        if publish:
            await publish_change(self.room_id, self._channel)

    async def play(self, command: Callable[[Table], Table]) -> None:
        """Run a command of `games` on the table, and show everyone the outcome."""
        async with self._turn:
            known = self.snapshot
            if known is None or known.table is None:
                raise RoomRefusedError(refusals.NOT_PLAYING)
            table = await database.run(command, known.table)
            # The end of a match changes the room's tally too, and that of a hand may unlock achievements.
            if table.ended and not known.table.ended:
                latest = await database.run(snapshot.load, self.room_id)
            elif table.hand.over and (
                table.hand_number != known.table.hand_number or not known.table.hand.over
            ):
                latest = await database.run(snapshot.after_hand, known, table)
            else:
                latest = replace(known, table=table)
            await self._adopt(latest)
        await publish_change(self.room_id, self._channel)

    async def _adopt(self, latest: Snapshot) -> None:
        # A seña that is due goes out with the question, so that it never comes after the partner's answer.
        signalled = False
        while latest.table and (step := self._due(latest)) and step.task is pacer.Task.SENA:
            table = await database.run(pacer.take, latest.table, step)
            if table.senas == latest.table.senas and table.version == latest.table.version:
                break
            latest, signalled = replace(latest, table=table), True
        self.snapshot = latest
        self._changed.set()
        for socket in list(self.sockets):
            await socket.show(latest)
        await self.voice.follow(latest)
        if signalled:
            await publish_change(self.room_id, self._channel)

    @staticmethod
    def _next(known: Snapshot | None) -> pacer.Step | None:
        return (
            pacer.next_step(known.table, known.attendance, timezone.now()) if known and known.table else None
        )

    def _due(self, known: Snapshot) -> pacer.Step | None:
        step = self._next(known)
        return step if step and step.at <= timezone.now() else None

    async def _pace(self) -> None:
        while True:
            self._changed.clear()
            known = self.snapshot
            step = self._next(known)
            wait = (step.at - timezone.now()).total_seconds() if step else None
            if known and known.table and step and wait is not None and wait <= 0:
                await self._take(known.table, step)
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._changed.wait()

    async def _take(self, planned: Table, step: pacer.Step) -> None:
        call = (
            await asyncio.to_thread(pacer.think, planned, step.seat) if step.task is pacer.Task.CALL else None
        )

        def command(table: Table) -> Table:
            unchanged = (table.match_id, table.version) == (planned.match_id, planned.version)
            return pacer.take(table, step, call) if unchanged else table

        # The room may have gone back to its lobby meanwhile.
        with suppress(RoomRefusedError):
            await self.play(command)

    async def _listen(self) -> None:
        layer = channel_layer()
        self._channel = channel = await layer.new_channel()
        try:
            await layer.group_add(group_of(self.room_id), channel)
            # Whatever changed before the subscription began was announced to nobody.
            await self.refresh()
            await self.voice.call_the_roll()
            while True:
                message = await layer.receive(channel)
                if message["type"] == "voice":
                    await self.voice.receive(message)
                elif message["sender"] != channel:
                    await self.refresh()
        finally:
            with suppress(Exception):
                await layer.group_discard(group_of(self.room_id), channel)

    async def _heartbeat(self) -> None:
        while True:
            for _ in range(HEARTBEATS_PER_RENEWAL):
                await asyncio.sleep(HEARTBEAT_SECONDS)
                for socket in list(self.sockets):
                    if self.snapshot:
                        await socket.beat(self.snapshot)
                await self.voice.beat()
            await database.run(
                presence.renew, self.room_id, [socket.connection_id for socket in self.sockets]
            )
            await self.refresh()
            # The in-memory layer forgets a group's members after a day.
            await channel_layer().group_add(group_of(self.room_id), self._channel)

    async def _keep(self, loop: Callable[[], Awaitable[None]]) -> None:
        """A database or Redis that is away for a moment must not stop the table for good."""
        while True:
            try:
                await loop()
            except Exception:
                logger.exception("Room %s failed; it will try again", self.room_id)
                await asyncio.sleep(RETRY_SECONDS)
