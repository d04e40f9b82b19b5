"""The channel layer carries voice signalling, and hints that a room has changed in the database."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, Self

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

#: For a Redis that neither answers nor hangs up.
PATIENCE_SECONDS = 10.0


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The stock layer sweeps every channel on every operation, which is slow with many sockets."""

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


async def publish(room_id: int, message: dict[str, Any]) -> None:
    """Failing costs only time, since rooms also re-read themselves and calls redial."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await channel_layer().group_send(group_of(room_id), message)
    except Exception:
        logger.exception("Could not reach the other processes of room %s", room_id)


async def publish_change(room_id: int, sender: str = "") -> None:
    await publish(room_id, {"type": "changed", "sender": sender})


async def publish_play(room_id: int, sender: str, plain_step_from: object = None) -> None:
    """Only the match has changed. The last argument is accepted for older callers, and means nothing."""
    await publish(room_id, {"type": "played", "sender": sender})


def announce_change(room_id: int) -> None:
    """For views, after their transaction has committed."""
    async_to_sync(publish_change)(room_id)
