"""An organiser at their pages, and what the database says of their tournament."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from msgspec import Struct

from games import store
from mus_site.loadtest import people
from mus_site.loadtest.browser import Answer, Browser
from rooms.tournaments.formats.records import Fixture, Result
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.services import results, schedule


class Organiser:
    """Every match of their tournament is one game."""

    code: str

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def found(self, **plan: str) -> None:
        await self._browser.get("/tournaments/")
        answer = await self._send("/tournaments/", tournament_name="San Fermín", length="game", **plan)
        self.code = answer.path.split("/")[2]

    async def paste(self, pairs: int, rng: Random) -> Answer:
        """Gives the slower of its two steps, the preview and the confirmation."""
        names, path = people.different_names(2 * pairs, rng), f"/t/{self.code}/organise/"
        firsts, seconds, numbers = names[:pairs], names[pairs:], [str(number) for number in range(pairs)]
        lines = (f"{number + 1}. {firsts[number]} y {seconds[number]}" for number in range(pairs))
        preview = await self._browser.post(path, do="paste", pairs="\n".join(lines))
        if preview.status != 200:
            raise CommandError(f"The server did not show a pasted list, and answered {preview.status}.")
        added = await self._send(path, do="add", line=numbers, take=numbers, first=firsts, second=seconds)
        return max(preview, added, key=lambda answer: answer.seconds[0])

    async def draw(self) -> Answer:
        return await self._send(f"/t/{self.code}/organise/", do="draw")

    async def enter_result(self, fixture_id: int) -> Answer:
        return await self._send(f"/t/{self.code}/matches/{fixture_id}/", do="save", games_a="1", games_b="0")

    async def _send(self, path: str, **fields: str | list[str]) -> Answer:
        """A form that is taken leads to another page."""
        answer = await self._browser.post(path, **fields)
        if answer.status != 200 or len(answer.seconds) != 2:
            raise CommandError(f"The server did not take an organiser's form, and answered {answer.status}.")
        return answer


class Invitation(Struct, frozen=True):
    link: str
    entrant_id: int


def invitations(code: str) -> dict[int, list[Invitation]]:
    """For each open fixture, by seat."""
    tournament = Tournament.objects.get(code=code)
    pairs: dict[int | None, list[Invitation]] = {}
    for entrant in tournament.entrants.playing():
        pairs.setdefault(entrant.pair_id, []).append(Invitation(entrant.get_absolute_url(), entrant.pk))
    return {
        one.id: [pairs[(one.a, one.b)[seat % 2]][seat // 2] for seat in range(4)]
        for one in _fixtures(tournament)
        if one.is_open
    }


def open_fixtures(code: str) -> int:
    return sum(one.is_open for one in _fixtures(Tournament.objects.get(code=code)))


def decide_all_but_one(code: str) -> int:
    """Gives the fixture that is left."""
    tournament = Tournament.objects.get(code=code)
    organiser = tournament.organisers.get().players.get()
    *others, last = (one.id for one in _fixtures(tournament) if one.is_open)
    for fixture_id in others:
        results.decide(tournament.pk, organiser.pk, fixture_id, Result(1, 0))
    return last


def time_round(code: str, from_now: timedelta) -> datetime:
    """Has the first round start then, to the second. The organiser's form takes whole minutes."""
    tournament, start = Tournament.objects.get(code=code), (timezone.now() + from_now).replace(microsecond=0)
    schedule.time_round(tournament.pk, tournament.organisers.get().players.get().pk, 1, start, None)
    connection.close()
    return start


def audit(code: str) -> dict[str, int]:
    """A result is right if it was logged once, and is that of the one match that was dealt for it."""
    tournament = Tournament.objects.get(code=code)
    entered: dict[int | None, Result] = {one.id: one.result for one in _fixtures(tournament) if one.result}
    logged = Counter(
        tournament.events.filter(kind=Event.Kind.PLAYED_ONLINE).values_list("fixture", flat=True)
    )
    played: dict[int | None, list[Result]] = {}
    for fixture_room in tournament.fixture_rooms.all():
        if fixture_room.match_id and (winner := store.load(fixture_room.match_id).winner) is not None:
            played.setdefault(fixture_room.fixture, []).append(Result(1 - winner, winner))
    wrong = [
        fixture_id
        for fixture_id in {*entered, *logged, *played}
        if logged[fixture_id] != 1 or played.get(fixture_id) != [entered.get(fixture_id)]
    ]
    return {"results": len(entered), "wrong_results": len(wrong)}


def _fixtures(tournament: Tournament) -> tuple[Fixture, ...]:
    return tournament.contest.fixtures if tournament.contest else ()
