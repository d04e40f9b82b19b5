"""A room's socket, driven in-process as a page would drive it."""

import asyncio
import json

from channels.testing import WebsocketCommunicator
from django.test import Client

from rooms.realtime import database_queue
from rooms.routing import sockets

PATIENCE = 20


def _cookie_of(player):
    client = Client()
    client.force_login(player)
    return f"mus_player={client.cookies['mus_player'].value}".encode()


class Page:
    """Keeps every message that it is sent, and the regions and state that follow from them."""

    def __init__(self, room, player, origin="http://testserver", language="en"):
        self.player = player
        self.received, self.regions, self.state, self.close_code = [], {}, {}, None
        self._path = f"{room.get_absolute_url()}socket/?language={language}"
        self._origin, self._cookie = origin, None

    async def sign_in(self):
        if self.player and not self._cookie:
            self._cookie = await database_queue.run(_cookie_of, self.player)

    async def open(self):
        """Whether the handshake was accepted."""
        await self.sign_in()
        headers = [(b"host", b"testserver"), (b"origin", self._origin.encode())]
        if self._cookie:
            headers.append((b"cookie", self._cookie))
        self._socket = WebsocketCommunicator(sockets, self._path, headers)
        return (await self._socket.connect(PATIENCE))[0]

    async def close(self):
        await self._socket.disconnect(timeout=PATIENCE)

    async def send(self, **message):
        await self.send_text(json.dumps(message))

    async def send_text(self, text):
        await self._socket.send_input({"type": "websocket.receive", "text": text})

    async def until(self, condition):
        """Reads until the condition holds."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._take(await self._socket.receive_output(PATIENCE * 2))

    async def next_with(self, key):
        """The next message that has this key."""
        start = len(self.received)
        await self.until(lambda: len(self.received) > start and key in json.loads(self.received[-1]))
        return json.loads(self.received[-1])

    async def refusal(self, **message):
        await self.send(**message)
        return (await self.next_with("refused"))["refused"]

    async def settle(self):
        """Reads all that has been sent so far: the answer to a ping comes after it."""
        await self.send(type="ping")
        await self.next_with("pong")

    def _take(self, event):
        if event["type"] == "websocket.close":
            self.close_code = event["code"]
            return
        self.received.append(event["text"])
        update = json.loads(event["text"])
        if "mode" in update:
            self.regions, self.state = {}, {"mode": update["mode"]}
        for frame in (update, *update.get("frames", ())):
            self.regions |= {name: html for name, _, html in frame.get("parts", ())}
            self.state |= frame.get("state", {})
