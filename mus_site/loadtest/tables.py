"""The two kinds of table that are timed. Each has one call in flight at most."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import perf_counter

from msgspec import Struct, field
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from mus_site.loadtest.pages import Booking, Page, Update, open_socket

RELAYED_TEXT = "x" * 4096
#: A call that some seat has not seen by now is given up for lost.
PATIENCE_SECONDS = 30


class Tally(Struct):
    #: Seconds from each call to the last seat's update.
    delays: list[float] = field(default_factory=list)
    #: The size of each seat's update after each call.
    updates: list[int] = field(default_factory=list)
    #: All that seats received, with deals and heartbeats.
    received: int = 0
    unanswered: int = 0
    refused: int = 0
    disconnected: int = 0


class TimedTable:
    def __init__(self, seats: int, ports: Sequence[int], rng: Random) -> None:
        self.tally = Tally()
        self.seats, self._rng = range(seats), rng
        # With several processes, a table's seats are spread over them.
        first = rng.randrange(len(ports))
        self._ports = [ports[(first + seat) % len(ports)] for seat in self.seats]
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._waiting: set[int] = set()
        self._all_saw = asyncio.Event()
        self._sent_at = 0.0

    async def open(self) -> None:
        for seat in self.seats:
            self._sockets.append(socket := await self._keep_trying(seat))
            self._readers.append(asyncio.create_task(self._read(seat, socket)))

    async def close(self) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        self._sockets, self._readers = [], []

    async def call(self) -> None:
        if not self._may_call():
            return
        self._waiting, self._sent_at = set(self.seats), perf_counter()
        self._all_saw.clear()
        try:
            await self._send()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._all_saw.wait()
        except (TimeoutError, ConnectionClosed):
            self._waiting = set()
            self.tally.unanswered += 1

    async def _keep_trying(self, seat: int) -> ClientConnection:
        """As a page does: a busy server gives up on a handshake after five seconds."""
        for _ in range(3):
            with suppress(InvalidHandshake, ConnectionResetError):
                return await self._connect(seat)
        return await self._connect(seat)

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                data = await socket.recv(decode=False)
                now = perf_counter()
                self.tally.received += len(data)
                if await self._shows_the_call(seat, data) and seat in self._waiting:
                    self._waiting.remove(seat)
                    self.tally.updates.append(len(data))
                    if not self._waiting:
                        self.tally.delays.append(now - self._sent_at)
                        self._all_saw.set()
        self.tally.disconnected += 1

    def _may_call(self) -> bool:
        return True

    async def _connect(self, seat: int) -> ClientConnection:
        raise NotImplementedError

    async def _send(self) -> None:
        raise NotImplementedError

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        raise NotImplementedError


class RelayTable(TimedTable):
    def __init__(self, number: int, ports: Sequence[int], rng: Random) -> None:
        super().__init__(4, ports, rng)
        self._number = number

    async def _connect(self, seat: int) -> ClientConnection:
        return await open_socket(self._ports[seat], f"/{self._number}/")

    async def _send(self) -> None:
        await self._rng.choice(self._sockets).send(RELAYED_TEXT)

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        return len(data) == len(RELAYED_TEXT)


class MatchTable(TimedTable):
    """Going on after a count, and rematches, happen at once: their cost is counted, but not as calls."""

    def __init__(self, booking: Booking, ports: Sequence[int], rng: Random) -> None:
        super().__init__(len(booking.cookies), ports, rng)
        self._pages = [Page(booking, seat) for seat in self.seats]
        self._went_on = [""] * len(self.seats)
        self._caller, self._quoted = 0, ""

    async def _connect(self, seat: int) -> ClientConnection:
        page = self._pages[seat]
        await page.open(self._ports[seat])
        async with asyncio.timeout(PATIENCE_SECONDS):
            while "frames" not in await self._take(page, await page.socket.recv(decode=False)):
                pass
        return page.socket

    def _askable(self) -> list[Page]:
        return [page for page in self._pages if page.offered and page.offered != ["continue"]]

    def _may_call(self) -> bool:
        return bool(self._askable()) and len({page.prompt for page in self._pages}) == 1

    async def _send(self) -> None:
        page = self._rng.choice(self._askable())
        self._caller, self._quoted = page.seat, page.prompt
        await page.send(type="call", call=page.choose(self._rng), prompt=page.prompt)

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        update = await self._take(self._pages[seat], data)
        if "frames" not in update:
            return False
        # A discard leaves the question as it is, and only changes what its seat is seen to say.
        swapped = (part[0] for frame in update["frames"] for part in frame.get("parts", ()))
        return self._pages[seat].prompt != self._quoted or f"talk-{self._caller}" in swapped

    async def _take(self, page: Page, data: bytes) -> Update:
        update = await page.take(data)
        self.tally.refused += "refused" in update
        if self._went_on[page.seat] != page.prompt and (page.phase == "over" or page.offered == ["continue"]):
            self._went_on[page.seat] = page.prompt
            if page.phase == "over":
                await page.send(type="rematch")
            else:
                await page.send(type="call", call="continue", prompt=page.prompt)
        return update
