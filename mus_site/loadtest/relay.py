"""A bare relay to compare with: the same server and channel layer, passing a text to a table's sockets."""

import os
from typing import Any

import django
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message: Any) -> None:
        """Channels' own visits a database thread for each message, which would make the yardstick slower."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self._group = f"relay.{self.scope['path'].strip('/')}"
        await self.channel_layer.group_add(self._group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self._group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self._group, {"type": "relayed", "text": text_data})

    async def relayed(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mus_site.settings")
    django.setup()
    from mus_site.serving.addresses import url_of
    from mus_site.serving.server import serve

    serve(Relay.as_asgi(), "127.0.0.1", 0, lambda port: print(url_of("127.0.0.1", port), flush=True))
