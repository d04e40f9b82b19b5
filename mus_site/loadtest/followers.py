"""A phone on a tournament's page, which it keeps up to date as htmx does."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http.client import HTTPException
from time import monotonic

from msgspec import Struct

from mus_site.loadtest.browser import Answer, Browser

POLL_SECONDS = 4.0
RETRY_SECONDS = 2.0


class Waits(Struct):
    #: Seconds from a tap to its page, with any further attempts.
    taps: list[float] = []
    #: Seconds from when a page heard that it was outdated until it had a newer one.
    refreshes: list[float] = []
    #: Requests of any kind that ended in an error.
    errors: int = 0


class Follower:
    def __init__(self, browser: Browser, waits: Waits) -> None:
        self.browser, self._waits = browser, waits
        self._shown = Answer(0, b"")
        self._polling: asyncio.Task[None] | None = None
        self._refreshing: asyncio.Task[None] | None = None
        self._outdated_since: float | None = None
        #: When it last asked for news, and there was none.
        self.current_at = 0.0

    async def open(self, path: str) -> None:
        await self._tap(lambda: self.browser.get(path))

    async def press(self, path: str, **fields: str) -> Answer:
        return await self._tap(lambda: self.browser.post(path, **fields))

    def leave(self) -> None:
        for task in filter(None, (self._polling, self._refreshing)):
            task.cancel()

    async def _tap(self, request: Callable[[], Awaitable[Answer]]) -> Answer:
        """Whoever is shown an error tries again."""
        self.leave()
        began = monotonic()
        while (answer := await self._attempt(request())) is None:  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        self._waits.taps.append(monotonic() - began)
        self._show(answer)
        return answer

    def _show(self, answer: Answer) -> None:
        self._shown, self._outdated_since = answer, None
        if self._polling:
            self._polling.cancel()
        if answer.polled:
            self._polling = asyncio.create_task(self._poll(answer.polled))

    async def _poll(self, path: str) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            asked = monotonic()
            if (news := await self._attempt(self.browser.get(path, htmx=True))) is None:
                continue
            if "outdated" not in news.events:
                self.current_at = asked
            elif self._refreshing is None or self._refreshing.done():
                self._refreshing = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        since = self._outdated_since = self._outdated_since or monotonic()
        answer = await self._attempt(self.browser.get(self._shown.path, htmx=True))
        if answer and answer.page:
            self._waits.refreshes.append(monotonic() - since)
            self._show(answer)

    async def _attempt(self, request: Awaitable[Answer]) -> Answer | None:
        with suppress(OSError, HTTPException):
            if (answer := await request).status < 400:
                return answer
        self._waits.errors += 1
        return None
