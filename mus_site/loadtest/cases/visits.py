"""Visitors who each ask for something heavy every second."""

import asyncio
from http.client import HTTPException
from time import monotonic
from urllib.parse import urlencode

from games.engine.cards import DECK
from mus_site.loadtest import histories, people
from mus_site.loadtest.browser import Answer, Browser
from mus_site.loadtest.cases.case import Case, Scene, close_all
from mus_site.loadtest.report import Figures, percentile_ms
from mus_site.loadtest.tables import MatchTable
from mus_site.personal_data.limits import EXPORTS
from rooms.learn.screens.quizzes import DRILLS

EXPORTED_MATCHES = 20


class Visits(Case):
    def __init__(self, scene: Scene, visitors: int) -> None:
        super().__init__(scene)
        self._visitors, self._every = visitors, 1.0
        self._browsers: list[Browser] = []
        #: By visitor, the seconds that each answer took.
        self._took: list[list[float]] = [[] for _ in range(visitors)]
        self._failed = 0

    async def prepare(self) -> None:
        scene = self.scene
        self._browsers = [scene.browser(language=people.language(scene.rng)) for _ in range(self._visitors)]

    async def ask(self, visitor: int) -> Answer:
        raise NotImplementedError

    async def leave(self, visitor: int) -> None:
        """After each answer, untimed."""

    async def happen(self) -> Figures:
        await asyncio.gather(*map(self._keep_asking, range(self._visitors)))
        took = [seconds for own in self._took for seconds in own]
        return {
            "answered": len(took),
            "turned_away": self._failed,
            "answer_p50_ms": percentile_ms(took, 50) if took else None,
            "answer_p99_ms": percentile_ms(took, 99) if took else None,
        }

    async def _keep_asking(self, visitor: int) -> None:
        """Nobody asks again before they have their answer."""
        end = monotonic() + self.scene.plan.seconds
        await asyncio.sleep(self.scene.rng.uniform(0, self._every))
        while (asked := monotonic()) < end:
            try:
                answered = (await self.ask(visitor)).status == 200
            except (OSError, HTTPException):
                answered = False
            if answered:
                self._took[visitor].append(monotonic() - asked)
            self._failed += not answered
            await self.leave(visitor)
            await asyncio.sleep(min(asked + self._every, end) - monotonic())


class Hints(Visits):
    """Each is at their own table against Hard computers, and it is their turn."""

    async def prepare(self) -> None:
        self._tables = await self.scene.book(self._visitors, people=1, to_speak=True)
        for table in self._tables:
            self._browsers.append(self.scene.browser(table.booking.cookies[0], table.booking.languages[0]))
            await self._browsers[-1].get(f"/r/{table.booking.code}/")

    async def happen(self) -> Figures:
        await self.scene.let_in(self._tables)
        for visitor, browser in enumerate(self._browsers):
            await browser.post(f"{self._address(visitor)}wake/")
        return await super().happen()

    async def ask(self, visitor: int) -> Answer:
        return await self._browsers[visitor].post(self._address(visitor), prompt=self._tables[visitor].prompt)

    async def clear_up(self) -> None:
        await close_all(self._tables)

    def _address(self, visitor: int) -> str:
        return f"/matches/{self._tables[visitor].prompt.partition('.')[0]}/hint/"


class Replays(Visits):
    _matches = 1

    async def prepare(self) -> None:
        scene = self.scene
        self._players = [
            await scene.stage.ask(histories.veteran, self._matches, scene.seed(), 1)
            for _ in range(self._visitors)
        ]
        self._browsers = [scene.browser(player.cookie, player.language) for player in self._players]

    async def ask(self, visitor: int) -> Answer:
        match_id, number = self.scene.rng.choice(self._players[visitor].hands)
        return await self._browsers[visitor].get(f"/matches/{match_id}/hands/{number}/")


class Exports(Replays):
    _matches = EXPORTED_MATCHES

    async def happen(self) -> Figures:
        # Any oftener, and the rate limit would answer instead.
        self._every = max(1.0, self.scene.plan.seconds / EXPORTS.amount)
        return await super().happen()

    async def ask(self, visitor: int) -> Answer:
        return await self._browsers[visitor].get("/profile/export/")


class Odds(Visits):
    async def ask(self, visitor: int) -> Answer:
        rng = self.scene.rng
        asked = {"cards": " ".join(rng.sample(DECK, 4)), "seat": rng.randrange(4), "reyes": 8}
        return await self._browsers[visitor].get(f"/odds/?{urlencode(asked)}")


class Drills(Visits):
    async def ask(self, visitor: int) -> Answer:
        return await self._browsers[visitor].get(f"/drills/{self.scene.rng.choice(list(DRILLS))}/")


class Rematches(Visits):
    """Two tables reload their result: one in a room of many matches, and one in a room of a single match."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, 2)
        self._tables: list[MatchTable] = []

    async def prepare(self) -> None:
        scene = self.scene
        for matches in (1 + scene.plan.rematches, 1):
            booking = await scene.stage.ask(histories.old_room, matches, scene.seed())
            self._tables.append(table := MatchTable(booking, scene.servers.ports, scene.rng))
            table.goes_on = False
            self._browsers.append(scene.browser(booking.cookies[0], booking.languages[0]))

    async def ask(self, visitor: int) -> Answer:
        table = self._tables[visitor]
        answer = await self._browsers[visitor].get(f"/r/{table.booking.code}/")
        if await self.scene.let_in([table]) is None:
            raise TimeoutError
        return answer

    async def leave(self, visitor: int) -> None:
        await self._tables[visitor].close()

    async def happen(self) -> Figures:
        await super().happen()
        old, new = (percentile_ms(took, 50) if took else None for took in self._took)
        return {
            "turned_away": self._failed,
            "reload_ms": old,
            "new_room_reload_ms": new,
            "reload_ratio": old / new if old and new else None,
        }
