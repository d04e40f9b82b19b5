"""The channel layer carries voice signalling, and hints that a room has changed in the database."""

import asyncio
import contextvars
import logging
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from time import monotonic
from typing import Any, ClassVar, Protocol, Self

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

#: For a Redis that neither answers nor hangs up.
PATIENCE_SECONDS = 10.0
#: How long a view or a command waits for Redis to take its hint, unless Redis is already late.
ANNOUNCING_SECONDS = 0.5
#: With more than this many waiting for Redis, the oldest are dropped.
OUTBOX_MESSAGES = 5000


class HeldRoom(Protocol):
    loop: asyncio.AbstractEventLoop

    def mark_stale(self) -> str:
        """Has the room read again. Returns the sender's name under which it ignores the layer's hint."""


#: By id, the rooms that have sockets on this process. Its views tell them of a change without the layer.
held_here: dict[int, HeldRoom] = {}


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The in-memory layer without its sweep of every channel at each operation, which is slow in a crowd."""

    def _clean_expired(self) -> None:
        """Nothing is left to expire, since whoever joins a group leaves it."""

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # A room need not be woken to ignore its own hint.
        if list(self.groups.get(group, ())) != [message.get("sender")]:
            await super().group_send(group, message)


class Subscription:
    """A channel of its own that hears a room's group, for the length of an `async with`."""

    def __init__(self, room_id: int) -> None:
        self._group, self.channel = group_of(room_id), ""

    async def receive(self) -> dict[str, Any]:
        return dict(await channel_layer().receive(self.channel))

    async def __aenter__(self) -> Self:
        self.channel = await channel_layer().new_channel()
        try:
            await channel_layer().group_add(self._group, self.channel)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        with suppress(Exception):
            await channel_layer().group_discard(self._group, self.channel)
        # Layers let go of a channel only when a wait on it is cancelled. Late messages are drained first.
        with suppress(Exception):
            async with asyncio.timeout(0.01):
                while True:
                    await self.receive()


async def round_trip() -> None:
    """Returns once a message has been through the layer. No room has the number 0."""
    async with Subscription(0) as subscription:
        heard = asyncio.ensure_future(subscription.receive())
        try:
            # Redis may take a message before it has taken the subscription.
            while not heard.done():
                await channel_layer().send(subscription.channel, {"type": "health"})
                await asyncio.wait([heard], timeout=0.1)
            heard.result()
        finally:
            heard.cancel()


def channel_layer() -> Any:
    return get_channel_layer()


def group_of(room_id: int) -> str:
    return f"room.{room_id}"


class _Outbox:
    """What one event loop has still to give Redis, in order. It exists only while there is some."""

    of_loop: ClassVar[dict[asyncio.AbstractEventLoop, "_Outbox"]] = {}

    def __init__(self) -> None:
        self._waiting: OrderedDict[Hashable, tuple[int, dict[str, Any]]] = OrderedDict()
        self.opened_at = monotonic()
        self.sending = asyncio.create_task(self._send_all(), context=contextvars.Context())

    @classmethod
    def put(cls, room_id: int, message: dict[str, Any]) -> None:
        loop = asyncio.get_running_loop()
        if loop not in cls.of_loop:
            cls.of_loop[loop] = cls()
        waiting = cls.of_loop[loop]._waiting
        # A hint only says to read the room, so one of each kind is enough.
        is_hint = message["type"] in ("changed", "played")
        waiting[(room_id, message["type"], message["sender"]) if is_hint else object()] = (room_id, message)
        if len(waiting) > OUTBOX_MESSAGES:
            waiting.popitem(last=False)

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                await _send(*self._waiting.popitem(last=False)[1])
        finally:
            del self.of_loop[self.sending.get_loop()]


async def publish(room_id: int, message: dict[str, Any]) -> None:
    """Sends to a room's processes without waiting for Redis. After a loss, rooms re-read and calls redial."""
    if isinstance(layer := channel_layer(), EmbeddedChannelLayer):
        await layer.group_send(group_of(room_id), message)
    else:
        _Outbox.put(room_id, message)


async def _send(room_id: int, message: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await channel_layer().group_send(group_of(room_id), message)
    except Exception:
        logger.exception("Could not reach the other processes of room %s", room_id)


async def publish_change(room_id: int, sender: str = "") -> None:
    await publish(room_id, {"type": "changed", "sender": sender})


async def publish_play(room_id: int, sender: str) -> None:
    """Only the match has changed. The last argument is accepted for older callers, and means nothing."""
    await publish(room_id, {"type": "played", "sender": sender})


def announce_change(room_id: int) -> None:
    """Tells every process to read a room again. Views and commands call it after their commit."""
    async_to_sync(_announce)(room_id)


async def _announce(room_id: int) -> None:
    loop, sender = asyncio.get_running_loop(), ""
    if (here := held_here.get(room_id)) and here.loop is loop:
        sender = here.mark_stale()
    await publish_change(room_id, sender)
    # A command's loop ends with this call, and would take the message with it.
    if outbox := _Outbox.of_loop.get(loop):
        await asyncio.wait([outbox.sending], timeout=outbox.opened_at + ANNOUNCING_SECONDS - monotonic())
