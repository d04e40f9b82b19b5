"""A tournament's round is played online, from a process that the timed pages do not share."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from mus_site.loadtest import ledger, organiser, people
from mus_site.loadtest.browser import Answer, Browser, new_address
from mus_site.loadtest.cases.case import Case, close_all
from mus_site.loadtest.followers import Follower, Waits
from mus_site.loadtest.organiser import Invitation, Organiser
from mus_site.loadtest.pages import Booking
from mus_site.loadtest.plan import Plan
from mus_site.loadtest.report import Figures, mishaps, percentile_ms
from mus_site.loadtest.tables import CALL_SECONDS, FixtureTable, Measurements
from mus_site.serving.crowds import REMEMBERED_SECONDS

#: Between two people who open their links.
ARRIVAL_SECONDS = 0.1


class Round(Case):
    async def prepare(self) -> None:
        await self._draw(self.scene.plan.round)

    async def happen(self) -> Figures:
        return await self._hold(Evening)

    async def _draw(self, pairs: int) -> None:
        scene = self.scene
        self._desk = Organiser(scene.browser())
        # Its page has the round and a row for each pair, and its last result draws another round.
        await self._desk.found(format="lives")
        await self._desk.paste(pairs, scene.rng)
        await self._desk.draw()

    async def _hold(self, kind: type["Evening"]) -> Figures:
        scene, code = self.scene, self._desk.code
        return await scene.stage.ask(_hold, kind, code, scene.plan, scene.servers.ports, scene.seed())


def _hold(kind: type["Evening"], code: str, plan: Plan, ports: Sequence[int], seed: int) -> Figures:
    evening = kind(code, plan, ports, Random(seed))
    asyncio.run(evening.run(invitations := organiser.invitations(code)))
    tally, waits, tables = evening.tally, evening.waits, evening.tables
    balance = ledger.balance(tally.seen, ledger.calls_since([one.booking.code for one in tables], {}))
    dealt = evening.dealt_after
    return {
        "fixtures": len(invitations),
        "dealt": len(dealt),
        "all_dealt_s": max(dealt) if len(dealt) == len(invitations) else None,
        **evening.own_figures(),
        "dropped": tally.disconnected + tally.failed_attempts,
        "errors": waits.errors,
        **organiser.audit(code),
        "round_calls": len(tally.delays),
        **_percentiles("round", tally.waits),
        **{f"round_{key}": value for key, value in mishaps(tally, balance).items() if key != "disconnected"},
        **_percentiles("tap", waits.taps),
        "refreshes": len(waits.refreshes),
        **_percentiles("refresh", waits.refreshes),
        "all_current_s": evening.current_after,
    }


def _percentiles(name: str, seconds: Sequence[float]) -> Figures:
    return {f"{name}_p{rank}_ms": percentile_ms(seconds, rank) if seconds else None for rank in (50, 99)}


class Evening:
    """Everyone is behind one address, as in a bar, and on the tournament's page unless at their table."""

    def __init__(self, code: str, plan: Plan, ports: Sequence[int], rng: Random) -> None:
        self._page, self._plan, self._ports, self._rng = f"/t/{code}/", plan, ports, rng
        self._code, self._address = code, new_address()
        self._phones: list[Follower] = []
        self.tally, self.waits = Measurements(), Waits()
        self.tables: list[FixtureTable] = []
        #: Seconds from the round's start until each table's four had their cards.
        self.dealt_after: list[float] = []
        #: Seconds from the last game's end until every page had found that it showed it.
        self.current_after: float | None = None
        self._started_at = self._ended_at = 0.0

    async def run(self, invitations: dict[int, list[Invitation]]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._plan.give_up):
                await self._play_round(await self._gather(invitations))
                known_at = self._ended_at + REMEMBERED_SECONDS
                while any(phone.current_at < known_at for phone in self._phones):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                self.current_after = monotonic() - self._ended_at
        for phone in self._phones:
            phone.leave()
        await close_all(self.tables)

    def own_figures(self) -> Figures:
        return {}

    async def _play_round(self, fours: dict[int, list[Follower]]) -> None:
        """It starts as all press "Play online"."""
        self._started_at = monotonic()
        await asyncio.gather(*(self._play(one, four) for one, four in fours.items()))

    async def _go_to_table(self, fixture_id: int, phone: Follower) -> Answer:
        return await phone.press(f"{self._page}matches/{fixture_id}/", do="table")

    async def _gather(self, invitations: dict[int, list[Invitation]]) -> dict[int, list[Follower]]:
        fours = {fixture: [self._phone() for _ in four] for fixture, four in invitations.items()}
        comers: list[tuple[Follower, Invitation | None]] = [
            *(one for fixture in fours for one in zip(fours[fixture], invitations[fixture], strict=True)),
            *((self._phone(), None) for _ in range(self._plan.followers)),
        ]
        self._rng.shuffle(comers)
        await asyncio.gather(*(self._come(*one, turn * ARRIVAL_SECONDS) for turn, one in enumerate(comers)))
        return fours

    def _phone(self) -> Follower:
        rng = self._rng
        browser = Browser(rng.choice(self._ports), language=people.language(rng), address=self._address)
        self._phones.append(phone := Follower(browser, self.waits))
        return phone

    async def _come(self, phone: Follower, invitation: Invitation | None, after: float) -> None:
        await asyncio.sleep(after)
        await phone.open(invitation.link if invitation else self._page)
        if invitation:
            await phone.press(invitation.link, entrant=str(invitation.entrant_id))

    async def _play(self, fixture_id: int, four: Sequence[Follower]) -> None:
        table = await self._sit_down(fixture_id, four)
        self.dealt_after.append(table.whole_since - self._started_at)
        due = monotonic() + self._rng.uniform(0, CALL_SECONDS)
        while not table.over:
            await asyncio.sleep(due - monotonic())
            # Not before it has played for a time beside the last to be dealt.
            table.hurries = due > self._started_at + max(self.dealt_after) + self._plan.seconds
            await table.call(due)
            due += CALL_SECONDS
        self._ended_at = monotonic()
        await table.close()
        await asyncio.gather(*(phone.open(self._page) for phone in four))

    async def _sit_down(self, fixture_id: int, four: Sequence[Follower]) -> FixtureTable:
        """Each opens their socket as soon as they have the room's page."""
        table: FixtureTable | None = None

        async def sit(seat: int, phone: Follower) -> None:
            nonlocal table
            room = await self._go_to_table(fixture_id, phone)
            if table is None:
                cookies = tuple(one.browser.cookie for one in four)
                booking = Booking(
                    room.path.split("/")[2], cookies, tuple(one.browser.language for one in four)
                )
                self.tables.append(table := FixtureTable(booking, self._ports, self._rng))
                table.tally = self.tally
            table.open_page(seat)

        await asyncio.gather(*(sit(seat, phone) for seat, phone in enumerate(four)))
        assert table
        await table.open()
        return table
