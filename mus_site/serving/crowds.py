"""A request handler that queues tournament pages and answers polls early, so crowds never hold up tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qs

from django.db import Error
from django.http import HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve

from games.runtime import worker_views
from rooms.realtime import database_queue
from rooms.tournaments.views.public import OUTDATED, news, revision_of

PREFIX = "/t/"
#: Well under the pause before a page first asks, so that no page is newer than what it is compared with.
REMEMBERED_SECONDS = 1.0
#: So many pages that refresh themselves are with the worker at once. A person's tap waits behind no more.
REFRESHES_AT_ONCE = 2
#: The rest wait in order. After this long, well before a page gives up, one is left for its next poll.
REFRESH_SECONDS = 6.0
#: A request that takes longer stops keeping the next one waiting.
TURN_SECONDS = 1.0

Headers = list[tuple[bytes, bytes]]


class Handler(worker_views.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._revisions: dict[str, asyncio.Task[int | None]] = {}
        self._turn, self._refreshes = asyncio.Lock(), asyncio.Semaphore(REFRESHES_AT_ONCE)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """Django's way to an empty answer takes a thread, a database connection and every middleware."""
        if (headers := await self._empty_answer(scope)) is None:
            await super().handle(scope, receive, send)
            return
        headers.append((b"Cache-Control", b"no-store"))
        await send({"type": "http.response.start", "status": 204, "headers": headers})
        await send({"type": "http.response.body", "body": b""})

    async def run_get_response(self, request: Any) -> HttpResponseBase:
        """Each request has a thread, and hundreds at once would starve the one that stores calls."""
        if not request.path_info.startswith(PREFIX):
            return await super().run_get_response(request)
        if worker_views.worker_for(request.path_info):
            answer = self._refresh if _is_by_htmx(request.scope) else super().run_get_response
            return await answer(request)
        async with self._in_turn():
            return await super().run_get_response(request)

    async def _refresh(self, request: Any) -> HttpResponseBase:
        try:
            async with asyncio.timeout(REFRESH_SECONDS):
                await self._refreshes.acquire()
        except TimeoutError:
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        try:
            return await super().run_get_response(request)
        finally:
            self._refreshes.release()

    async def _empty_answer(self, scope: Any) -> Headers | None:
        if not (_is_by_htmx(scope) and scope["path"].startswith(PREFIX)):
            return None
        try:
            found = resolve(scope["path"])
        except Resolver404:
            return None
        if found.func is not news or (revision := await self._revision(found.kwargs["code"])) is None:
            return None
        shown = parse_qs(scope["query_string"].decode("latin-1")).get("revision")
        return [] if shown == [str(revision)] else [(b"HX-Trigger", OUTDATED.encode())]

    async def _revision(self, code: str) -> int | None:
        if code not in self._revisions:
            self._revisions[code] = asyncio.create_task(_read_revision(code))
            asyncio.get_running_loop().call_later(REMEMBERED_SECONDS, self._revisions.pop, code)
        return await asyncio.shield(self._revisions[code])

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        await self._turn.acquire()
        turn = asyncio.create_task(asyncio.sleep(TURN_SECONDS))
        turn.add_done_callback(lambda _: self._turn.release())
        try:
            yield
        finally:
            turn.cancel()


def _is_by_htmx(scope: Any) -> bool:
    return scope["method"] == "GET" and (b"hx-request", b"true") in scope["headers"]


async def _read_revision(code: str) -> int | None:
    """None leaves the answer to the view."""
    try:
        return await database_queue.run(revision_of, code)
    except Error:
        return None
