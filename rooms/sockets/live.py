"""One process's copy of a room, which it keeps up to date and shows to the room's sockets there.

The database is the truth, and other processes may hold copies of the same room.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import ClassVar, Protocol

from django.conf import settings
from django.utils import timezone
from msgspec.structs import replace

from games import store
from games.engine.record import UnknownRulesError
from rooms.common.refusals import RefusedError
from rooms.realtime import channel_layer, database_queue
from rooms.realtime.channel_layer import Subscription, publish_change, publish_play
from rooms.realtime.lost_time import lost_time
from rooms.services import due_actions, presence
from rooms.sockets import commands
from rooms.sockets.commands import Command, Outcome
from rooms.sockets.lease_renewal import lease_renewal
from rooms.sockets.timer import RoomTimer
from rooms.state.fingerprint import Fingerprint
from rooms.state.snapshot import Snapshot
from rooms.voice.connection import VoiceConnection
from rooms.voice.room import VoiceRoom

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
#: Leases are renewed at the first heartbeat after this long, which is every third.
RENEWAL_SECONDS = 12.5
RETRY_SECONDS = 1.0
#: Close codes. After the first a page reconnects, and after the second it reloads.
LAPSED = 4410
NOT_ALLOWED = 4403


class Socket(Protocol):
    player_id: int
    connection_id: int
    voice: VoiceConnection

    async def show(self, snapshot: Snapshot, now: datetime | None = None) -> None: ...

    async def beat(self, snapshot: Snapshot, now: float) -> None: ...

    async def explain(self, failure: Exception) -> None: ...

    async def drop(self, code: int) -> None: ...


class LiveRoom:
    #: This process's rooms.
    by_id: ClassVar[dict[int, "LiveRoom"]] = {}

    def __init__(self, room_id: int) -> None:
        self.room_id, self.loop = room_id, asyncio.get_running_loop()
        self.sockets: list[Socket] = []
        self.snapshot: Snapshot | None = None
        self.voice = VoiceRoom(room_id)
        self._hints = Subscription(room_id)
        self._timer = RoomTimer(self)
        self._renewed_at = monotonic()
        # Changes and their updates go one at a time, so no page is sent an older state after a newer one.
        self._lock = asyncio.Lock()
        self._waiting: list[Command] = []
        self._stale = self._played = False
        self._tasks = [
            asyncio.create_task(self._restart_on_error(loop), context=contextvars.Context())
            for loop in (self._listen, self._timer.run, self._heartbeat)
        ]

    @classmethod
    def enter(cls, room_id: int, socket: Socket) -> "LiveRoom":
        if room_id not in cls.by_id:
            cls.by_id[room_id] = channel_layer.held_here[room_id] = cls(room_id)
        room = cls.by_id[room_id]
        room.sockets.append(socket)
        room.voice.add(socket.voice)
        return room

    @classmethod
    def count(cls) -> tuple[int, int]:
        """This process's rooms and sockets."""
        return len(cls.by_id), sum(len(room.sockets) for room in cls.by_id.values())

    async def leave(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        if not self.sockets:
            del self.by_id[self.room_id]
            channel_layer.held_here.pop(self.room_id, None)
            for task in self._tasks:
                task.cancel()
            lease_renewal.cancel(self)
        await self.voice.remove(socket.voice)
        await database_queue.run(presence.depart, socket.connection_id)
        await self.refresh(publish=True)

    async def play(self, command: Command) -> None:
        """Runs a command on the table, shows everyone the outcome, and tells the other processes."""
        if self._waiting or self._lock.locked():
            # It may come to run others' commands too, which must not be cut short if its own socket goes.
            await asyncio.shield(self._run(command))
        else:
            await self._run(command)
        self._played = True
        await publish_play(self.room_id, self._hints.channel)

    async def refresh(self, *, publish: bool = False) -> None:
        """Reads the room again, and shows it. Those who ask before the reading begins share it."""
        self._stale = True
        # Pages that arrive or leave together ask in the same turn of the loop.
        await asyncio.sleep(0)
        await self._read_if_stale()
        if publish:
            await publish_change(self.room_id, self._hints.channel)

    async def current(self) -> Snapshot | None:
        """The snapshot, read again first if it is known to be out of date."""
        if self._stale:
            await self._read_if_stale()
        return self.snapshot

    def mark_stale(self) -> str:
        self._stale = True
        self._timer.wake()
        return self._hints.channel

    def leases_due(self) -> list[int]:
        due = monotonic() - self._renewed_at > RENEWAL_SECONDS
        return [socket.connection_id for socket in self.sockets] if due else []

    def leases_renewed(self) -> None:
        self._renewed_at = monotonic()

    def compare_with(self, fingerprint: Fingerprint) -> None:
        """Takes its leases, or marks the room stale if it differs, as after a lost hint or a lapsed lease."""
        if confirmed := self.snapshot and fingerprint.confirm(self.snapshot):
            self.snapshot = confirmed
        else:
            self._stale = True
        self._timer.wake()

    async def _run(self, command: Command) -> None:
        """Runs the command with all others that wait for the lock, so that they share one update."""
        self._waiting.append(command)
        try:
            async with self._lock:
                if command not in self._waiting:
                    return
                known, batch = self.snapshot, [command, *(one for one in self._waiting if one is not command)]
                saved, outcome = await lost_time.during(database_queue.run_first(commands.run, known, batch))
                self._waiting = [one for one in self._waiting if one not in batch[:saved]]
                if outcome:
                    await self._show(_with_renewed_leases(outcome, known, self.snapshot))
                else:
                    self.mark_stale()
        finally:
            if command in self._waiting:
                self._waiting.remove(command)

    async def _read_if_stale(self) -> None:
        async with self._lock:
            if self._stale and self.sockets:
                self._stale = False
                try:
                    await self._show(await database_queue.run(commands.load, self.room_id))
                except UnknownRulesError:
                    # A process with a newer version has changed the room. Each page reloads, and is told so.
                    self.snapshot = None
                    for socket in list(self.sockets):
                        await socket.drop(NOT_ALLOWED)
                except BaseException:
                    self._stale = True
                    raise

    async def _show(self, outcome: Outcome) -> None:
        """Holds the new snapshot, and sends each socket its update. It writes nothing."""
        before, latest, now = self.snapshot, outcome.snapshot, timezone.now()
        self.snapshot = latest
        if outcome.has_step or not self._timer.idle or due_actions.next_due(latest, now):
            self._timer.wake()
        for socket in list(self.sockets):
            await socket.show(latest, now)
        if before is None or latest.attendees is not before.attendees:
            await self.voice.follow(latest)
        if outcome.sent_senas:
            await publish_play(self.room_id, self._hints.channel)

    async def _listen(self) -> None:
        async with self._hints:
            # Whatever changed before the subscription began was announced to nobody.
            await self.refresh()
            await self.voice.ask_who_is_here()
            while True:
                message = await self._hints.receive()
                if message["type"] == "voice":
                    await self.voice.receive(message)
                elif message["sender"] != self._hints.channel:
                    await self._catch_up(only_the_match=message["type"] == "played")

    async def _catch_up(self, *, only_the_match: bool) -> None:
        if only_the_match:
            with suppress(RefusedError):
                await self._run(store.reload)
                return
        await self.refresh()

    async def _heartbeat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if monotonic() - self._renewed_at > presence.LEASE.total_seconds():
                # After a long outage everyone arrives afresh, which restarts the wait for a stand-in.
                self._renewed_at = monotonic()
                for socket in list(self.sockets):
                    await socket.drop(LAPSED)
            # A lone process misses only what a worker or a command does, so a table in play can wait longer.
            if settings.REDIS_URL or not self._played or self.leases_due():
                lease_renewal.add(self)
            self._played = False
            now = timezone.now().timestamp()
            for socket in list(self.sockets):
                if self.snapshot:
                    await socket.beat(self.snapshot, now)
            await self.voice.beat()

    async def _restart_on_error(self, loop: Callable[[], Awaitable[None]]) -> None:
        """Runs a loop again after it fails, so that a short outage does not stop the table for good."""
        while True:
            try:
                await loop()
            except Exception as error:
                logger.exception("Room %s failed; it will try again", self.room_id)
                for socket in list(self.sockets):
                    await socket.explain(error)
                await asyncio.sleep(RETRY_SECONDS)


def _with_renewed_leases(outcome: Outcome, known: Snapshot | None, held: Snapshot | None) -> Outcome:
    """Keeps the leases that `held` gained while the outcome was being made from `known`."""
    if known and held and held is not known and outcome.snapshot.attendance is known.attendance:
        # With them, something may be due after all.
        return replace(outcome, snapshot=replace(outcome.snapshot, attendance=held.attendance), has_step=True)
    return outcome
