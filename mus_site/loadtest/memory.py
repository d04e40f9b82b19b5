"""One person's visit to a new server, with the memory that all its processes hold after each part."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import suppress
from random import Random
from time import monotonic

import psutil
from django.core.management import CommandError
from msgspec import Struct

from mus_site.loadtest.browser import Answer, Browser
from mus_site.loadtest.pages import Booking, Page

#: For any one answer or update.
PATIENCE_SECONDS = 60
#: For a review, or a daily game's score and par.
WORK_SECONDS = 600
#: As long as a table is open before it wakes the coach, and then as long as somebody looks at their cards.
THINKING_SECONDS = 4


class Reading(Struct, frozen=True):
    after: str
    processes: int
    #: Proportional set size, in which a page that several processes share is counted once.
    mb: int
    #: How long the person waited, where that is of interest.
    wait_ms: int | None = None


def read(server: psutil.Process, after: str, wait_ms: int | None = None) -> Reading:
    sizes = list(_sizes(server))
    return Reading(after, len(sizes), round(sum(sizes) / 2**20), wait_ms)


def _sizes(server: psutil.Process) -> Iterator[int]:
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            yield process.memory_full_info().pss


class Visit:
    def __init__(self, server: psutil.Process, port: int, rng: Random) -> None:
        self._server, self._port, self._rng = server, port, rng
        self._browser = Browser(port)

    async def readings(self, idle_seconds: int) -> AsyncIterator[Reading]:
        await _ok(self._browser.get("/"))
        yield read(self._server, "the home page")
        table = await self._sit("/play/", level="hard")
        yield read(self._server, "a first turn against Hard")
        yield await self._hint(table, "a hint")
        await self._play_out(table)
        yield read(self._server, "the game")
        await self._wait_out(f"/matches/{_match_of(table)}/", "progress/", b'data-test="reviewing"')
        yield read(self._server, "its review")
        await self._play_out(table := await self._sit("/daily/play/"))
        await self._wait_out(f"/daily/games/{_match_of(table)}/", "news/", b'data-test="daily-waiting"')
        yield read(self._server, "the daily game and its score")
        if idle_seconds:
            await asyncio.sleep(idle_seconds)
            yield read(self._server, f"{idle_seconds} idle seconds")
            table = await self._sit("/play/", level="hard")
            yield await self._hint(table, "another hint, asked at once", at_once=True)
            await table.socket.close()

    async def _sit(self, path: str, **fields: str) -> Page:
        room = await _ok(self._browser.post(path, **fields))
        table = Page(Booking(room.path.split("/")[2], (self._browser.cookie,)), 0)
        await table.open(self._port)
        await self._await_turn(table)
        while table.offered == ["continue"]:
            await self._call(table)
        return table

    async def _hint(self, table: Page, name: str, *, at_once: bool = False) -> Reading:
        path = f"/matches/{_match_of(table)}/hint/"
        if not at_once:
            await _ok(self._browser.post(f"{path}wake/"))
            await asyncio.sleep(THINKING_SECONDS)
        began = monotonic()
        await _ok(self._browser.post(path, prompt=table.prompt))
        return read(self._server, name, round(1000 * (monotonic() - began)))

    async def _play_out(self, table: Page) -> None:
        while table.phase != "over":
            await self._call(table)
        await table.socket.close()

    async def _call(self, table: Page) -> None:
        # A quicker player would be told to slow down.
        await asyncio.sleep(0.2)
        await table.send(type="call", call=table.choose(self._rng), prompt=table.prompt)
        await self._await_turn(table)

    async def _await_turn(self, table: Page) -> None:
        answered = table.prompt
        async with asyncio.timeout(PATIENCE_SECONDS):
            while table.prompt == answered or not (table.offered or table.phase == "over"):
                if "refused" in (update := await table.take(await table.socket.recv())):
                    raise CommandError(f"A call was refused: {update['refused']}")

    async def _wait_out(self, path: str, polled: str, unfinished: bytes) -> None:
        """Polls as the page does, for as long as it says that the server is working."""
        async with asyncio.timeout(WORK_SECONDS):
            while unfinished in (await _ok(self._browser.get(path))).page:
                await _ok(self._browser.get(path + polled, htmx=True))
                await asyncio.sleep(0.5)


def _match_of(table: Page) -> str:
    return table.prompt.partition(".")[0]


async def _ok(request: Awaitable[Answer]) -> Answer:
    answer = await asyncio.wait_for(request, PATIENCE_SECONDS)
    if answer.status >= 400:
        raise CommandError(f"{answer.path} answered {answer.status}.")
    return answer
