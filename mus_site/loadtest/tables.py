"""The kinds of table that are timed. Each has one call in flight at most."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from time import monotonic

import msgspec
from msgspec import Struct
from websockets.asyncio.client import ClientConnection

from mus_site.loadtest.connection import Connection
from mus_site.loadtest.ledger import Made
from mus_site.loadtest.pages import Booking, Page, open_socket

CALL_SECONDS = 3.0
RELAYED_TEXT = "x" * 4096
#: A call that some seat has not seen this long after it was due is given up, and timed at that.
PATIENCE_SECONDS = 30
#: What that button sends, as it is quoted in an update.
_READY_BUTTON = rb"{\"type\":\"ready\",\"ready\":true}"
#: And what it sends once the server has the first.
_UNREADY_BUTTON = _READY_BUTTON.replace(b"true", b"false")


class Measurements(Struct):
    #: Seconds from when each call was due to the last seat's update.
    delays: list[float] = []
    #: The size of each seat's update after each call.
    updates: list[int] = []
    #: All that seats received, with deals and heartbeats.
    received: int = 0
    unanswered: int = 0
    refused: int = 0
    #: Sockets that were lost, or that a page's watchdog gave up.
    disconnected: int = 0
    #: Attempts that ended before the page was in.
    failed_attempts: int = 0
    #: The calls that every seat saw.
    seen: list[Made] = []

    @property
    def waits(self) -> list[float]:
        """The delays, and the calls that were given up."""
        return self.delays + [PATIENCE_SECONDS] * self.unanswered


class TimedTable:
    def __init__(self, seats: int, ports: Sequence[int], rng: Random) -> None:
        self.tally = Measurements()
        self.seats, self._rng = range(seats), rng
        #: When all its pages were last in again.
        self.whole_since = 0.0
        # With several processes, a table's seats are spread over them.
        first = rng.randrange(len(ports))
        self._ports = [ports[(first + seat) % len(ports)] for seat in self.seats]
        self._connections: dict[int, Connection] = {}
        self._inside: set[int] = set()
        self._waiting: set[int] = set()
        self._news = asyncio.Event()
        self._seen_at = 0.0
        self._caller, self._must_resend = 0, False

    @property
    def whole(self) -> bool:
        return len(self._inside) == len(self.seats)

    def open_page(self, seat: int) -> None:
        connect, received, lost = (partial(on, seat) for on in (self._connect, self._received, self._lost))
        self._connections[seat] = Connection(connect, received, lost, self._rng)  # type: ignore[arg-type]

    async def open(self) -> None:
        """Returns once every page is in."""
        for seat in self.seats:
            if seat not in self._connections:
                self.open_page(seat)
        await self._until(lambda: self.whole)

    async def close(self) -> None:
        connections, self._connections = self._connections, {}
        await asyncio.gather(*(connection.close() for connection in connections.values()))
        self._inside.clear()

    async def call(self, due: float | None = None) -> None:
        """`due` is a `monotonic` time. A table that the server is still keeping waiting calls late."""
        due = due or monotonic()
        try:
            async with asyncio.timeout(due + PATIENCE_SECONDS - monotonic()):
                await self._until(lambda: self.whole and self._is_settled())
                if monotonic() > due + PATIENCE_SECONDS:
                    raise TimeoutError
                if self._may_call():
                    await self._call_until_seen()
                    self._answered(self._seen_at - due)
        except TimeoutError:
            self._waiting = set()
            self.tally.unanswered += 1

    async def _call_until_seen(self) -> None:
        self._choose()
        self._waiting, self._must_resend = set(self.seats), True
        while self._waiting:
            # As a person taps again, once their page is back and still asks them.
            if self._must_resend and self._caller in self._inside & self._waiting:
                self._must_resend = False
                await self._send()
            else:
                self._news.clear()
                await self._news.wait()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def _received(self, seat: int, data: bytes) -> None:
        now = monotonic()
        self.tally.received += len(data)
        if await self._shows_the_call(seat, data) and seat in self._waiting:
            self._waiting.remove(seat)
            self.tally.updates.append(len(data))
            self._seen_at = now
        self._news.set()

    def _entered(self, seat: int) -> None:
        if seat not in self._inside:
            self._inside.add(seat)
            self.whole_since = monotonic()
            self._news.set()

    def _lost(self, seat: int) -> None:
        self.tally.disconnected += seat in self._inside
        self.tally.failed_attempts += seat not in self._inside
        self._inside.discard(seat)
        self._must_resend |= seat == self._caller

    def _answered(self, delay: float) -> None:
        self.tally.delays.append(delay)

    def _is_settled(self) -> bool:
        """Whether the server owes the table nothing."""
        return True

    def _may_call(self) -> bool:
        return True

    def _choose(self) -> None:
        self._caller = self._rng.choice(self.seats)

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
        socket = await open_socket(self._ports[seat], f"/{self._number}/")
        self._entered(seat)
        return socket

    async def _send(self) -> None:
        await self._connections[self._caller].send(RELAYED_TEXT.encode(), expects_an_answer=True)

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        return len(data) == len(RELAYED_TEXT)


class MatchTable(TimedTable):
    """Going on after a count, and rematches, happen at once: their cost is counted, but not as calls."""

    def __init__(self, booking: Booking, ports: Sequence[int], rng: Random) -> None:
        super().__init__(len(booking.cookies), ports, rng)
        self.booking = booking
        #: How many stale copies follow each call.
        self.repeats = 0
        self.goes_on = True
        self._pages = [Page(booking, seat) for seat in self.seats]
        self._went_on = [""] * len(self.seats)
        self._quoted = self._words = ""
        self._talk_before = [""] * len(self.seats)

    @property
    def prompt(self) -> str:
        return self._pages[0].prompt

    async def chat(self, text: str) -> None:
        await self._say(self._rng.choice(self.seats), type="chat", text=text)

    async def _connect(self, seat: int) -> ClientConnection:
        self._went_on[seat] = ""
        await self._pages[seat].open(self._ports[seat])
        return self._pages[seat].socket

    def _askable(self) -> list[Page]:
        return [page for page in self._pages if page.offered and page.offered != ["continue"]]

    def _is_settled(self) -> bool:
        # Computers' pauses are part of the game, and a lone person lets those turns go by.
        return len(self.seats) == 1 or self._may_call()

    def _may_call(self) -> bool:
        return bool(self._askable()) and len({page.prompt for page in self._pages}) == 1

    def _choose(self) -> None:
        page = self._rng.choice(self._askable())
        self._caller, self._quoted, self._words = page.seat, page.prompt, self._words_for(page)
        self._talk_before = [one.talk.get(page.seat, "") for one in self._pages]

    def _words_for(self, page: Page) -> str:
        return page.choose(self._rng)

    async def _send(self) -> None:
        for _ in range(1 + self.repeats):
            await self._say(self._caller, type="call", call=self._words, prompt=self._quoted)

    def _answered(self, delay: float) -> None:
        super()._answered(delay)
        self.tally.seen.append(Made.of(self._quoted, self._caller, self._words))

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        page = self._pages[seat]
        update = await page.take(data)
        self.tally.refused += "refused" in update
        if "frames" not in update:
            return False
        self._entered(seat)
        await self._go_on(page)
        # A discard leaves the question as it is, and only changes what its seat is seen to say.
        return page.prompt != self._quoted or page.talk.get(self._caller, "") != self._talk_before[seat]

    async def _go_on(self, page: Page) -> None:
        if not self.goes_on or self._went_on[page.seat] == page.prompt:
            return
        if page.phase == "over":
            self._went_on[page.seat] = page.prompt
            await self._say(page.seat, type="rematch")
        elif page.offered == ["continue"]:
            self._went_on[page.seat] = page.prompt
            await self._say(page.seat, type="call", call="continue", prompt=page.prompt)

    async def _say(self, seat: int, **message: str | bool) -> None:
        if connection := self._connections.get(seat):
            await connection.send(
                msgspec.json.encode(message), expects_an_answer=message["type"] in ("call", "chat")
            )


class FixtureTable(MatchTable):
    """Each says that they are ready when their lobby asks. The pages are in once they have their cards."""

    def __init__(self, booking: Booking, ports: Sequence[int], rng: Random) -> None:
        super().__init__(booking, ports, rng)
        #: Whether to end the game as soon as may be.
        self.hurries = False
        self._ready: set[int] = set()
        self._shown_ready: set[int] = set()

    @property
    def all_ready(self) -> bool:
        return len(self._shown_ready) == len(self.seats)

    @property
    def over(self) -> bool:
        return all(page.phase == "over" for page in self._pages)

    async def _connect(self, seat: int) -> ClientConnection:
        self._ready.discard(seat)
        return await super()._connect(seat)

    def _is_settled(self) -> bool:
        return self.over or super()._is_settled()

    def _words_for(self, page: Page) -> str:
        hasty = [call for call in ("no_hay_mus", "ordago", "quiero") if call in page.offered]
        return hasty[0] if self.hurries and hasty else super()._words_for(page)

    async def _shows_the_call(self, seat: int, data: bytes) -> bool:
        if seat not in self._shown_ready and _UNREADY_BUTTON in data:
            self._shown_ready.add(seat)
        if seat not in self._ready and _READY_BUTTON in data:
            self._ready.add(seat)
            await self._say(seat, type="ready", ready=True)
        return await super()._shows_the_call(seat, data)

    async def _go_on(self, page: Page) -> None:
        if page.phase != "over":
            await super()._go_on(page)
