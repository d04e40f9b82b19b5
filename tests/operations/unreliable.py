"""Players on a bad network, who lose some messages and send others twice, and remember all that they saw."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from mus_site.loadtest.pages import Page

DROPPED, DOUBLED, ECHOED = 0.05, 0.1, 0.25
#: How long a player waits before tapping again.
RETRY_SECONDS = 0.5


class Player(Page):
    def __init__(self, table, seat, ports, seed):
        super().__init__(table.booking, seat)
        self.table, self._ports, self._rng = table, ports, Random(seed)
        self.mishaps = Counter()
        #: By prompt, what this player asked for.
        self.asked = defaultdict(set)
        #: As (match, hand, the log of that hand as it grew on one socket).
        self.stories = []
        self._earlier = []

    @property
    def match(self):
        return int(self.prompt.partition(".")[0] or 0)

    async def play(self):
        """For ever. Each new socket goes to the next process."""
        attempt = self.seat
        while True:
            with suppress(OSError, WebSocketException):
                await self.open(self._ports[attempt % len(self._ports)])
                try:
                    await self._play_on_this_socket()
                finally:
                    self.socket.transport.abort()
            attempt += 1
            self.mishaps["reconnected"] += 1
            await asyncio.sleep(0.2)

    async def _play_on_this_socket(self):
        loop, answered, retry_at = asyncio.get_running_loop(), None, 0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    text = await self.socket.recv()
                self._remember(await self.take(text))
            if (self.prompt, self.offered) != answered or loop.time() > retry_at:
                answered, retry_at = (self.prompt, self.offered), loop.time() + RETRY_SECONDS
                await self._act()

    async def _act(self):
        if not self.prompt and self.seat == 0:
            await self.send(type="start")
        elif self.phase == "over" and self.table.replaying == self.match:
            await self.send(type="rematch")
        elif self.offered:
            await asyncio.sleep(self._rng.uniform(0, 0.04))
            await self._call({"type": "call", "call": self.choose(self._rng), "prompt": self.prompt})

    async def _call(self, message):
        # The dangerous late copy: an old call that would be legal now, and is not what the player wants.
        tempting = [
            old for old in self._earlier if old["call"] in self.offered and old["call"] != message["call"]
        ]
        if tempting and self._happens("echoed", ECHOED):
            await self.send(**tempting[-1])
        if self._happens("dropped", DROPPED):
            return
        self.asked[message["prompt"]].add(frozenset(message["call"].split()))
        self._earlier.append(message)
        for _ in range(1 + self._happens("doubled", DOUBLED)):
            await self.send(**message)

    def _happens(self, mishap, chance):
        happens = self._rng.random() < chance
        self.mishaps[mishap] += happens
        return happens

    def _remember(self, update):
        lines = [
            *update.get("log", ()),
            *(line for frame in update.get("frames", ()) for line in frame.get("lines", ())),
        ]
        for kind, text in lines:
            if kind == "dealt":
                self.stories.append([*map(int, self.prompt.split(".")[:2]), []])
            elif self.stories and kind in ("called", "ordago", "drew"):
                self.stories[-1][2].append(text)


class Table:
    def __init__(self, booking, ports, seed):
        self.booking = booking
        #: The match of which its players want a rematch.
        self.replaying = None
        self.players = [
            Player(self, seat, ports, f"{seed} {seat}")
            for seat, cookie in enumerate(booking.cookies)
            if cookie
        ]

    @property
    def progress(self):
        """How many questions its players have answered."""
        return len({prompt for player in self.players for prompt in player.asked})

    async def play(self, enough):
        """Match after match, until one ends when `enough` is set."""
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(player.play()) for player in self.players]
            while not ((finished := self._finished()) and enough.is_set()):
                self.replaying = finished or self.replaying
                await asyncio.sleep(0.05)
            for task in playing:
                task.cancel()

    def _finished(self):
        match = self.players[0].match
        over = all((player.phase, player.match) == ("over", match) for player in self.players)
        return match if over and match != self.replaying else None
