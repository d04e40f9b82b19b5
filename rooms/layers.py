"""The channel layer carries voice signalling, and hints that a room has changed in the database."""

import logging
from time import monotonic
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)


class EmbeddedChannelLayer(InMemoryChannelLayer):
    """The stock layer sweeps every channel on every operation, which is slow with many sockets."""

    SWEEP_SECONDS = 5.0
    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if monotonic() - self._swept_at > self.SWEEP_SECONDS:
            self._swept_at = monotonic()
            super()._clean_expired()  # type: ignore[misc]


def channel_layer() -> Any:
    return get_channel_layer()


def group_of(room_id: int) -> str:
    return f"room.{room_id}"


async def publish(room_id: int, message: dict[str, Any]) -> None:
    """Failing costs only time, since rooms also re-read themselves and calls redial."""
    try:
        await channel_layer().group_send(group_of(room_id), message)
    except Exception:
        logger.exception("Could not reach the other processes of room %s", room_id)


async def publish_change(room_id: int, sender: str = "") -> None:
    await publish(room_id, {"type": "changed", "sender": sender})


def announce_change(room_id: int) -> None:
    """For views, after their transaction has committed."""
    async_to_sync(publish_change)(room_id)
