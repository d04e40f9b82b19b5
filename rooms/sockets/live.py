"""A room as one process holds it while any of its sockets is there.

It owns nothing: it reads the room once for all those sockets, and takes the steps that fall due.
Other processes may be doing the same for the same room.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import Any, ClassVar, Protocol, TypeVarTuple

from django.conf import settings
from django.db import OperationalError
from django.utils import timezone
from msgspec.structs import replace

from games import pacer, store
from games.engine.calls import Call
from games.engine.record import UnknownRulesError
from games.state.table import Table
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.realtime import channel_layer, database_queue
from rooms.realtime.channel_layer import Subscription, publish_change, publish_play
from rooms.realtime.lost_time import lost_time
from rooms.services import due_actions, matches, presence
from rooms.sockets.lease_renewal import checkups
from rooms.state import snapshot
from rooms.state.fingerprint import Fingerprint
from rooms.state.snapshot import Snapshot
from rooms.voice.connection import VoiceConnection
from rooms.voice.switchboard import Switchboard

logger = logging.getLogger(__name__)

Details = TypeVarTuple("Details")
Command = Callable[[Table], Table]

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
    line: VoiceConnection

    async def show(self, snapshot: Snapshot, now: datetime | None = None) -> None: ...

    async def beat(self, snapshot: Snapshot, now: float) -> None: ...

    async def explain(self, failure: Exception) -> None: ...

    async def drop(self, code: int) -> None: ...


class LiveRoom:
    _by_id: ClassVar[dict[int, "LiveRoom"]] = {}

    def __init__(self, room_id: int) -> None:
        self.room_id, self.loop = room_id, asyncio.get_running_loop()
        self.sockets: list[Socket] = []
        self.snapshot: Snapshot | None = None
        self.voice = Switchboard(room_id)
        self._hints = Subscription(room_id)
        self._renewed_at = monotonic()
        # Changes and their updates go one at a time, so no page is sent an older state after a newer one.
        self._turn = asyncio.Lock()
        self._commands: list[Command] = []
        self._changed = asyncio.Event()
        self._stale = self._played = False
        #: Nothing is due at any time, so only a change that makes something due need wake `_pace`.
        self._idle = False
        self._tasks = [
            asyncio.create_task(self._keep(loop), context=contextvars.Context())
            for loop in (self._listen, self._pace, self._heartbeat)
        ]

    @classmethod
    def enter(cls, room_id: int, socket: Socket) -> "LiveRoom":
        if room_id not in cls._by_id:
            cls._by_id[room_id] = channel_layer.held_here[room_id] = cls(room_id)
        cls._by_id[room_id].sockets.append(socket)
        cls._by_id[room_id].voice.plug(socket.line)
        return cls._by_id[room_id]

    @classmethod
    def census(cls) -> tuple[int, int]:
        """This process's rooms and sockets."""
        return len(cls._by_id), sum(len(room.sockets) for room in cls._by_id.values())

    async def leave(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        if not self.sockets:
            del self._by_id[self.room_id]
            channel_layer.held_here.pop(self.room_id, None)
            for task in self._tasks:
                task.cancel()
            checkups.cancel(self)
        await self.voice.unplug(socket.line)
        await database_queue.run(presence.depart, socket.connection_id)
        await self.refresh(publish=True)

    async def refresh(self, *, publish: bool = False) -> None:
        """Those who ask while a reading waits for its turn share it."""
        self._stale = True
        # Pages that arrive or leave together ask in the same turn of the loop.
        await asyncio.sleep(0)
        await self._read_if_stale()
        if publish:
            await publish_change(self.room_id, self._hints.channel)

    def hear_of_a_change(self) -> str:
        self._stale = True
        self._changed.set()
        return self._hints.channel

    async def _read_if_stale(self) -> None:
        async with self._turn:
            if self._stale and self.sockets:
                self._stale = False
                try:
                    await self._adopt(await database_queue.run(snapshot.load, self.room_id))
                except UnknownRulesError:
                    # A process with a newer version has changed the room. Each page reloads, and is told so.
                    self.snapshot = None
                    for socket in list(self.sockets):
                        await socket.drop(NOT_ALLOWED)
                except BaseException:
                    self._stale = True
                    raise

    async def play(self, command: Callable[[Table, *Details], Table], *details: *Details) -> None:
        """Run a command of `games` on the table, and show everyone the outcome."""
        await self._follow(command, *details)
        self._played = True
        await publish_play(self.room_id, self._hints.channel)

    def leases_due(self) -> list[int]:
        due = monotonic() - self._renewed_at > RENEWAL_SECONDS
        return [socket.connection_id for socket in self.sockets] if due else []

    def leases_renewed(self) -> None:
        self._renewed_at = monotonic()

    def compare_with(self, outline: Fingerprint) -> None:
        """Heals a lost hint, and notices a lease that a dead process has left to run out."""
        if confirmed := self.snapshot and outline.confirm(self.snapshot):
            self.snapshot = confirmed
        else:
            self._stale = True
        self._changed.set()

    async def _follow(self, command: Callable[[Table, *Details], Table], *details: *Details) -> None:
        """Commands that wait for the same turn share its visit to the database thread, and its update."""

        def own(table: Table) -> Table:
            return command(table, *details)

        self._commands.append(own)
        try:
            async with self._turn:
                if own in self._commands:
                    batch = [own, *(other for other in self._commands if other is not own)]
                    known = self.snapshot
                    latest, done = await lost_time.during(database_queue.run_first(_after, known, batch))
                    self._commands = [other for other in self._commands if other not in batch[:done]]
                    await self._adopt(_with_leases_renewed(latest, known, self.snapshot))
        finally:
            if own in self._commands:
                self._commands.remove(own)

    async def _adopt(self, latest: Snapshot) -> None:
        # A seña that is due goes out with the question, so that it never comes after the partner's answer.
        signalled = False
        while (step := self._next(latest)) and latest.table and _is_a_due_sena(step):
            try:
                table = await database_queue.run(pacer.take, latest.table, step)
            except OperationalError:
                # What is already saved must still be shown. `_pace` tries the seña again.
                break
            if table.senas == latest.table.senas and table.version == latest.table.version:
                break
            latest, signalled = await database_queue.run(snapshot.with_table, latest, table), True
        before, self.snapshot, now = self.snapshot, latest, timezone.now()
        if step or not self._idle or due_actions.next_due(latest, now):
            self._changed.set()
        for socket in list(self.sockets):
            await socket.show(latest, now)
        if before is None or latest.attendees is not before.attendees:
            await self.voice.follow(latest)
        if signalled:
            await publish_play(self.room_id, self._hints.channel)

    @staticmethod
    def _next(known: Snapshot | None) -> pacer.Step | None:
        return (
            pacer.next_step(known.table, known.attendance, timezone.now()) if known and known.table else None
        )

    async def _pace(self) -> None:
        while True:
            self._changed.clear()
            self._idle = False
            if self._stale:
                await self._read_if_stale()
            known = self.snapshot
            step, now = self._next(known), timezone.now()
            chore_at = _next_chore(known, now) if known else None
            if chore_at and chore_at <= now:
                await self._keep_up()
            elif known and known.table and step and step.at <= now:
                await self._take(known.table, step)
            else:
                waits = [(at - now).total_seconds() for at in (step.at if step else None, chore_at) if at]
                self._idle = not waits
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(waits, default=None)):
                        await self._changed.wait()

    async def _keep_up(self) -> None:
        # The room may have closed meanwhile.
        with suppress(RefusedError):
            await database_queue.run(due_actions.catch_up, self.room_id)
        await self.refresh(publish=True)

    async def _take(self, planned: Table, step: pacer.Step) -> None:
        call = (
            await asyncio.to_thread(pacer.think, planned, step.seat) if step.task is pacer.Task.CALL else None
        )
        # The room may have gone back to its lobby meanwhile.
        with suppress(RefusedError):
            await self.play(_take_if_unchanged, planned, step, call)

    async def _listen(self) -> None:
        async with self._hints:
            # Whatever changed before the subscription began was announced to nobody.
            await self.refresh()
            await self.voice.call_the_roll()
            while True:
                message = await self._hints.receive()
                if message["type"] == "voice":
                    await self.voice.receive(message)
                elif message["sender"] != self._hints.channel:
                    await self._catch_up(message)

    async def _catch_up(self, hint: dict[str, Any]) -> None:
        if hint["type"] == "played":
            with suppress(RefusedError):
                await self._follow(store.reload)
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
                checkups.book(self)
            self._played = False
            now = timezone.now().timestamp()
            for socket in list(self.sockets):
                if self.snapshot:
                    await socket.beat(self.snapshot, now)
            await self.voice.beat()

    async def _keep(self, loop: Callable[[], Awaitable[None]]) -> None:
        """A database or Redis that is away for a moment must not stop the table for good."""
        while True:
            try:
                await loop()
            except Exception as error:
                logger.exception("Room %s failed; it will try again", self.room_id)
                for socket in list(self.sockets):
                    await socket.explain(error)
                await asyncio.sleep(RETRY_SECONDS)


def _after(known: Snapshot | None, commands: Sequence[Command]) -> tuple[Snapshot, int]:
    """The room after as many of the commands as succeed in a row, and how many those are."""
    first, *others = commands
    latest, done = _after_one(known, first), 1
    # A later one that fails is tried again in its own turn, where its sender hears why.
    with suppress(Exception):
        for command in others:
            latest, done = _after_one(latest, command), done + 1
    return latest, done


def _after_one(known: Snapshot | None, command: Command) -> Snapshot:
    if known is None or known.table is None:
        raise RefusedError(refusals.NOT_PLAYING)
    return snapshot.with_table(known, command(known.table))


def _with_leases_renewed(latest: Snapshot, known: Snapshot | None, checked: Snapshot | None) -> Snapshot:
    """While `latest` was being made from `known`, a checkup may have brought leases that it must not undo."""
    if known and checked and checked is not known and latest.attendance is known.attendance:
        return replace(latest, attendance=checked.attendance)
    return latest


def _take_if_unchanged(table: Table, planned: Table, step: pacer.Step, call: Call | None) -> Table:
    unchanged = (table.match_id, table.version) == (planned.match_id, planned.version)
    if not unchanged:
        return table
    # Judged last of all, since this step may itself have waited for the database.
    return pacer.take(table, pacer.allowing_for(table, step, lost_time.until()), call)


def _is_a_due_sena(step: pacer.Step) -> bool:
    return step.task is pacer.Task.SENA and step.at <= timezone.now()


def _next_chore(known: Snapshot, now: datetime) -> datetime | None:
    """A rematch does not start without those whom the server may have kept away."""
    at = due_actions.next_due(known, now)
    if at and at == matches.rematch_time(known) and matches.undecided(known) and (lost := lost_time.until()):
        return max(at, lost + matches.RELOAD_WAIT)
    return at
