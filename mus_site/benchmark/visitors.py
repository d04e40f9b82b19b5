"""The browsers that take a case's steps: requests through all the middleware, and rooms' sockets."""

import asyncio
import gzip
import html
import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from channels.testing import WebsocketCommunicator
from django.http import SimpleCookie
from django.test import Client
from django.utils.html import strip_tags
from msgspec import Struct

from mus_site.benchmark.meter import Meter
from mus_site.benchmark.steps import Facts, Message, Request
from rooms.models import Member
from rooms.realtime import database_queue
from rooms.routing import sockets

LANGUAGE = "es"
_PATIENCE = 60
_CONSENT = re.compile(r'<input type="hidden" name="agreed" value="([^"]+)">')


class StepError(Exception):
    """The site did not do what a step asked, so its figures would be those of a refusal."""


class Weight(Struct, frozen=True):
    """In bytes: of a page, of the page to which a form leads, or of everyone's updates."""

    plain: int
    compressed: int


class Browsers:
    def __init__(self, facts: Facts, cookies: Mapping[int, str], meter: Meter) -> None:
        self._facts, self._cookies, self._meter = facts, cookies, meter
        self._client = Client(headers={"accept-encoding": "gzip", "accept-language": LANGUAGE})
        self._jars: dict[str | None, SimpleCookie] = {}
        self._pages: dict[str | None, str] = {}

    def forget(self) -> None:
        self._jars.clear()

    def take(self, step: Request, *, weigh: bool = False) -> Weight:
        address = step.address.format_map(self._facts)
        if step.polls:
            address = self._asked_by_page(step.by, address)
        form = {name: self._facts.fill(value) for name, value in step.form.items()}
        if step.by not in self._jars:
            self._jars[step.by] = SimpleCookie(self._cookies[self._facts[step.by]] if step.by else "")
        self._client.cookies = self._jars[step.by]
        response = self._ask(step, address, form)
        if step.form and response.status_code == 200 and (consent := _CONSENT.search(_text(response))):
            response = self._ask(step, address, form | {"agreed": html.unescape(consent[1])})
        if response.status_code != step.status:
            words = " ".join(strip_tags(_text(response).partition("<main")[2]).split())[:300]
            raise StepError(f"{step.method} {address} answered {response.status_code}: {words}")
        if weigh and response.status_code == 302:
            response = self._client.get(response.url, secure=True, follow=True)
        self._pages[step.by] = _text(response)
        return Weight(len(self._pages[step.by].encode()), len(response.content))

    def _ask(self, step: Request, address: str, form: dict[str, Any]) -> Any:
        headers = {"hx-request": "true"} if step.htmx else {}
        body, kind = urlencode(form, doseq=True), "application/x-www-form-urlencoded"
        with self._meter.measuring():
            return self._client.generic(step.method, address, body, kind, secure=True, headers=headers)

    def _asked_by_page(self, by: str | None, path: str) -> str:
        if found := re.search(rf'hx-get="({re.escape(path)}\?[^"]*)"', self._pages.get(by, "")):
            return html.unescape(found[1])
        raise StepError(f"The page before does not ask {path} for news.")


class Sockets:
    def __init__(self, facts: Facts, cookies: Mapping[int, str], meter: Meter, loop: asyncio.Runner) -> None:
        self._facts, self._cookies, self._meter, self._run = facts, cookies, meter, loop.run
        self._open: dict[int, WebsocketCommunicator] = {}

    def take(self, step: Message) -> Weight:
        code, sender = self._facts.fill(step.room), self._facts[step.by]
        body = {name: self._facts.fill(value) for name, value in step.body.items()}
        members = Member.objects.filter(room__code=code, status__in=Member.ATTENDING).order_by("pk")
        for player_id in list(members.values_list("player", flat=True)):
            if player_id not in self._open and (body or player_id != sender):
                self._run(self._connect(code, player_id))
        self._run(self._received())
        with self._meter.measuring():
            updates = self._run(self._send(sender, body) if body else self._connect(code, sender))
        updates += self._run(self._received())
        if refusals := [one["refused"] for one in map(json.loads, updates) if "refused" in one]:
            raise StepError(f"The message {body} was refused: {refusals[0]}")
        sent = [one.encode() for one in updates]
        return Weight(sum(map(len, sent)), sum(len(gzip.compress(one)) for one in sent))

    def close(self) -> None:
        while self._open:
            self._run(self._open.popitem()[1].disconnect(timeout=_PATIENCE))

    async def _connect(self, code: str, player_id: int) -> list[str]:
        headers = {"host": "testserver", "origin": "https://testserver", "cookie": self._cookies[player_id]}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        self._open[player_id] = WebsocketCommunicator(
            sockets, f"/r/{code}/socket/?language={LANGUAGE}", encoded
        )
        await self._open[player_id].connect(_PATIENCE)
        return await self._send(player_id, None)

    async def _send(self, player_id: int, body: dict[str, Any] | None) -> list[str]:
        """A socket's messages are taken in turn, so the answer to a ping shows that the last is done."""
        socket, updates = self._open[player_id], list[str]()
        for message in filter(None, (body, {"type": "ping"})):
            await socket.send_json_to(message)
        while '"pong"' not in (event := await socket.receive_output(_PATIENCE)).get("text", ""):
            if "text" not in event:
                raise StepError(f"A socket was closed with code {event.get('code')}.")
            updates.append(event["text"])
        # Whatever the room has begun to read since is part of the cost.
        await database_queue.run(bool)
        return updates

    async def _received(self) -> list[str]:
        await database_queue.run(bool)
        queues = [socket.output_queue for socket in self._open.values()]
        events = [queue.get_nowait() for queue in queues for _event in range(queue.qsize())]
        return [event["text"] for event in events if "text" in event]


def _text(response: Any) -> str:
    body = response.content
    return str((gzip.decompress(body) if response.get("Content-Encoding") == "gzip" else body).decode())
