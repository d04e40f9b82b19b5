"""Makes a tournament's matches and rounds into rows, for its pages and downloads."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from itertools import groupby

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rooms.tournaments import wording
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats import knockout
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Fixture, Result, Stage
from rooms.tournaments.models import Arrangement, Entrant, Round, Tournament
from rooms.tournaments.screens.fixture_rows import FixtureRow, FixtureSide, Report, Sheet
from rooms.tournaments.screens.online_tables import OnlineTables
from rooms.tournaments.screens.pair_names import PairNames
from rooms.tournaments.screens.waits import Waits
from rooms.tournaments.services import seats

# Making a blank row for each match would cost as much as the rest of its line.
_UNARRANGED, _UNTIMED = Arrangement(), Round()


class Board(PairNames):
    def __init__(self, tournament: Tournament, my_pair: int | None = None) -> None:
        super().__init__(tournament)
        self.my_pair, self.contest = my_pair, tournament.contest
        self.fixtures = self.contest.fixtures if self.contest else ()

    @cached_property
    def bracket(self) -> tuple[tuple[knockout.Slot, ...], ...]:
        return knockout.bracket(self.contest) if self.contest else ()

    @cached_property
    def current_round(self) -> int:
        return contests.current_round(self.contest) if self.contest else 0

    @cached_property
    def podium(self) -> list[list[str]]:
        places = contests.podium(self.contest) if self.contest else ()
        return [[self.name_of(pair) for pair in place] for place in places]

    @property
    def has_times(self) -> bool:
        return bool(self.times) or any(one.starts_at for one in self.arrangements.values())

    @cached_property
    def my_entrants(self) -> list[Entrant]:
        return list(self.tournament.entrants.playing().filter(pair=self.my_pair))

    @property
    def my_name(self) -> str:
        return self.name_of(self.my_pair) if self.my_pair else ""

    def round_name(self, number: int) -> str:
        column = next((one for one in self.bracket if one[0].round == number), None)
        return wording.bracket_round_name(len(column)) if column else wording.round_name(number)

    def time(self, at: datetime | None) -> str:
        return wording.time_in(self.tournament.time_zone, at) if at else ""

    def due(self, fixture: Fixture) -> datetime | None:
        """Its time, or else its deadline."""
        own, times = self.arrangements.get(fixture.id), self.times.get(fixture.round)
        return (own and own.starts_at) or (times and (times.starts_at or times.deadline)) or None

    def side(self, fixture: Fixture, pair: int) -> FixtureSide:
        result = fixture.result
        games = (result.games_a if pair == fixture.a else result.games_b) if result else None
        name = self.name_in_result(fixture.id, pair) if result else self.name_of(pair)
        return FixtureSide(pair, name, games, pair == fixture.winner, pair == self.my_pair)

    def line(self, fixture: Fixture) -> FixtureRow:
        ending = wording.ENDINGS[fixture.result.ending] if fixture.result else ""
        return FixtureRow(
            fixture=fixture,
            sides=tuple(self.side(fixture, pair) for pair in (fixture.a, fixture.b) if pair is not None),
            address=f"{self._fixtures_address}{fixture.id}/",
            round=self._round_names.get(fixture.round) or self.round_name(fixture.round),
            part=self._part_of(fixture),
            note=_("Void after a withdrawal") if fixture.void else str(ending),
            replay=self.online.replays.get(fixture.id, ""),
            withdrawal=self._withdrawal_in(fixture),
            **(self._arrangements_for(fixture) if fixture.is_open else {}),  # type: ignore[arg-type]
        )

    def lines_of(self, pair: int) -> list[FixtureRow]:
        return [self.line(one) for one in self.fixtures if pair in (one.a, one.b)]

    def lines_with(self, fixture_ids: Iterable[int]) -> list[FixtureRow]:
        return [self.line(self._by_id[key]) for key in fixture_ids if key in self._by_id]

    def sheet(self, number: int, fixtures: Iterable[Fixture] | None = None) -> Sheet:
        chosen = (one for one in self.fixtures if one.round == number) if fixtures is None else fixtures
        lines, times = [self.line(one) for one in chosen], self.times.get(number) or Round()
        return Sheet(
            number,
            self.round_name(number),
            [line for line in lines if line.fixture.b is not None],
            [line for line in lines if line.fixture.b is None],
            self.time(times.starts_at),
            self.time(times.deadline),
            any(line.overdue for line in lines),
        )

    def sheets(self, fixtures: Iterable[Fixture]) -> list[Sheet]:
        return [self.sheet(number, some) for number, some in groupby(fixtures, lambda one: one.round)]

    @cached_property
    def times(self) -> dict[int, Round]:
        return {row.number: row for row in self.tournament.rounds.all()}

    @cached_property
    def arrangements(self) -> dict[int, Arrangement]:
        return {row.fixture: row for row in self.tournament.arrangements.all()}

    @cached_property
    def hall(self) -> Hall:
        return seats.hall_from(self.tournament, self.times.values(), self.arrangements.values())

    @cached_property
    def _by_id(self) -> dict[int, Fixture]:
        return {one.id: one for one in self.fixtures}

    @cached_property
    def _waits(self) -> Waits:
        return Waits(self.tournament, self.hall, self._by_id, self.name_of, self.round_name)

    @cached_property
    def claims(self) -> dict[tuple[int, int], bool]:
        """By fixture and pair, whether it only tells that the pair is waiting."""
        return {(one.fixture, one.pair_id): one.only_waiting for one in self.tournament.claims.all()}

    @cached_property
    def online(self) -> OnlineTables:
        return OnlineTables(self.tournament)

    @cached_property
    def _fixtures_address(self) -> str:
        return reverse("tournament-matches", args=[self.tournament.code])

    @cached_property
    def _round_names(self) -> dict[int, str]:
        return {number: self.round_name(number) for number in {one.round for one in self.fixtures}}

    @cached_property
    def _has_groups(self) -> bool:
        return self.contest is not None and any(entry.group for entry in self.contest.entries)

    @cached_property
    def _withdrawn(self) -> dict[int | None, str]:
        pairs = [one.pair for one in self.contest.entries if one.withdrawn] if self.contest else []
        return {pair: reverse("tournament-pair", args=[self.tournament.code, pair]) for pair in pairs}

    def _withdrawal_in(self, fixture: Fixture) -> str:
        if not fixture.void and (fixture.result is None or fixture.is_entered):
            return ""
        first, second = (fixture.b, fixture.a) if fixture.winner == fixture.a else (fixture.a, fixture.b)
        return self._withdrawn.get(first) or self._withdrawn.get(second, "")

    def _reports_of(self, fixture: Fixture, own: Arrangement) -> tuple[Report, ...]:
        if not (own.proposal and own.proposed_by_id and fixture.b):
            return ()
        rivals = fixture.b if own.proposed_by_id == fixture.a else fixture.a
        sent = ((rivals, own.disputed), (own.proposed_by_id, own.proposal))
        return tuple(Report(self.side(fixture, pair), Result(*games)) for pair, games in sent if games)

    def _part_of(self, fixture: Fixture) -> str:
        if fixture.stage is Stage.THIRD_PLACE:
            return _("Third place")
        return wording.group_name(fixture.group) if fixture.stage is Stage.TABLE and self._has_groups else ""

    def _arrangements_for(self, fixture: Fixture) -> dict[str, object]:
        own, times = self.arrangements.get(fixture.id, _UNARRANGED), self.times.get(fixture.round, _UNTIMED)
        seat = self._waits.seat_of(fixture)
        raised = [pair for pair in (fixture.a, fixture.b) if pair and (fixture.id, pair) in self.claims]
        waiting = [pair for pair in raised if self.claims[fixture.id, pair]]
        return {
            "table": self._waits.table_of(fixture),
            "since": seats.moment(seat.since) if seat else None,
            "wait": self._waits.reason_for(fixture),
            "time": self.time(own.starts_at or times.starts_at),
            "deadline": self.time(times.deadline),
            "overdue": times.deadline is not None and times.deadline < timezone.now(),
            "proposal": Result(*own.proposal) if own.proposal and own.proposed_by_id else None,
            "proposed_by": own.proposed_by_id,
            "reports": self._reports_of(fixture, own),
            "claimants": tuple(self.side(fixture, pair) for pair in raised if pair not in waiting),
            "waiting": tuple(self.side(fixture, pair) for pair in waiting),
            "table_is_open": fixture.id in self.online.open,
            "being_played": fixture.id in self.online.dealt,
        }
