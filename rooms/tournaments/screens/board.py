"""A tournament in names and words, for its pages and downloads."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from itertools import groupby

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.text import isolated
from games.table.cast import both
from rooms.tournaments import wording
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats import knockout
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Fixture, Result, Stage
from rooms.tournaments.lineups import Lineups
from rooms.tournaments.models import Arrangement, Entrant, Event, Round, Tournament
from rooms.tournaments.screens.waits import Waits
from rooms.tournaments.services import roster, seats


class FixtureSide(Struct, frozen=True):
    pair: int | None
    name: str
    games: int | None = None
    won: bool = False
    mine: bool = False


class Report(Struct, frozen=True):
    """The score that one pair has sent."""

    by: FixtureSide
    result: Result

    @property
    def score(self) -> str:
        return f"{self.result.games_a}–{self.result.games_b}"


class FixtureRow(Struct, frozen=True, kw_only=True):
    fixture: Fixture
    #: One for a bye.
    sides: tuple[FixtureSide, ...]
    address: str
    round: str
    #: Its group, or that it is for third place.
    part: str
    #: How it ended, if it was not simply played.
    note: str
    replay: str
    #: The page of the pair whose withdrawal settled it. Only bringing them back can change it.
    withdrawal: str = ""
    # The rest is of an open fixture alone.
    #: Empty until it has one. A number may be known while it still has to `wait`.
    table: str = ""
    #: When it was called to its table, if it is in play.
    since: datetime | None = None
    #: Why it is not in play.
    wait: str = ""
    time: str = ""
    deadline: str = ""
    overdue: bool = False
    proposal: Result | None = None
    proposed_by: int | None = None
    #: The earlier first. There are two in a dispute.
    reports: tuple[Report, ...] = ()
    #: Those whose claim to a walkover is with the organiser.
    claimants: tuple[FixtureSide, ...] = ()
    #: Those who have told the organiser that they are waiting at its online table.
    waiting: tuple[FixtureSide, ...] = ()
    table_is_open: bool = False
    being_played: bool = False

    @property
    def mine(self) -> bool:
        return any(side.mine for side in self.sides)

    @property
    def is_disputed(self) -> bool:
        return len(self.reports) > 1

    @property
    def question(self) -> str:
        """What it asks of an organiser, if anything."""
        if self.is_disputed:
            return _("The pairs sent different results")
        if self.claimants:
            return _("A walkover has been claimed")
        if self.waiting:
            return _("A pair is waiting online")
        if self.proposal:
            return _("%(a)s–%(b)s, to be confirmed") % {
                "a": self.proposal.games_a,
                "b": self.proposal.games_b,
            }
        return ""

    @property
    def where(self) -> str:
        return " · ".join(filter(None, (self.part, self.table, self.time)))

    @property
    def sentence(self) -> str:
        a, *others = self.sides
        if not others:
            return _("%(pair)s: a bye") % {"pair": a.name}
        score = "–" if a.games is None else f"{a.games}–{others[0].games}"
        return f"{a.name} {score} {others[0].name}" + (f" ({self.note})" if self.note else "")


class Sheet(Struct, frozen=True):
    """One round."""

    number: int
    name: str
    lines: list[FixtureRow]
    byes: list[FixtureRow]
    time: str
    deadline: str
    overdue: bool


class _Room(Struct, frozen=True):
    """An online table, of now or of before."""

    fixture: int
    current: bool
    closed: bool
    match_id: int | None
    #: Of its replay.
    token: str | None


class Board:
    def __init__(self, tournament: Tournament, my_pair: int | None = None) -> None:
        self.tournament, self.my_pair, self.contest = tournament, my_pair, tournament.contest
        self.fixtures = self.contest.fixtures if self.contest else ()
        self._lineups = Lineups(tournament)

    @cached_property
    def entrants(self) -> dict[int, list[Entrant]]:
        """By pair, in the order in which they entered."""
        pairs = defaultdict(list)
        for entrant in self.tournament.entrants.playing().select_related("pair"):
            pairs[entrant.pair_id].append(entrant)
        return dict(sorted(pairs.items()))

    @cached_property
    def teams(self) -> dict[int, str]:
        """By pair, the names of those that go by one."""
        return {pair: team for pair, entrants in self.entrants.items() if (team := entrants[0].pair.team)}

    @cached_property
    def names(self) -> dict[int, str]:
        return {pair: self._joined(entrants) for pair, entrants in self.entrants.items()}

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
    def roll(self) -> list[tuple[int, str, list[Entrant], list[Entrant]]]:
        """Each pair, its name, its entrants, and those of them who are members of the club."""
        return [
            (pair, self.names[pair], entrants, [one for one in entrants if one.member_id in self.member_ids])
            for pair, entrants in self.entrants.items()
        ]

    @cached_property
    def member_ids(self) -> set[int]:
        return set(roster.members_of(self.tournament).values_list("pk", flat=True))

    @property
    def has_times(self) -> bool:
        return bool(self.times) or any(one.starts_at for one in self.arrangements.values())

    @property
    def my_name(self) -> str:
        return self.name_of(self.my_pair) if self.my_pair else ""

    def name_of(self, pair: int) -> str:
        return self.names.get(pair) or _("A former pair")

    def name_in(self, event: Event, pair: int) -> str:
        return self._joined(then) if (then := self._lineups.in_event(event, pair)) else self.name_of(pair)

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
        then = self._lineups.in_result_of(fixture.id, pair) if result else None
        name = self._joined(then) if then else self.name_of(pair)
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
            replay=self.replays.get(fixture.id, ""),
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
    def replays(self) -> dict[int, str]:
        return {row.fixture: reverse("shared", args=[row.token]) for row in self._rooms if row.token}

    @cached_property
    def _rooms(self) -> list[_Room]:
        rows = self.tournament.fixture_rooms.order_by("pk")
        return [
            _Room(*row)
            for row in rows.values_list("fixture", "current", "room__closed", "match", "replay__token")
        ]

    @cached_property
    def _fixture_rooms(self) -> dict[int, _Room]:
        return {row.fixture: row for row in self._rooms if row.current and not row.closed}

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

    def _joined(self, entrants: list[Entrant]) -> str:
        if team := self.teams.get(entrants[0].pair_id):
            return isolated(team)
        names = [one.shown for one in entrants]
        return both(*names) if len(names) > 1 else names[0]

    def _part_of(self, fixture: Fixture) -> str:
        if fixture.stage is Stage.THIRD_PLACE:
            return _("Third place")
        return wording.group_name(fixture.group) if fixture.stage is Stage.TABLE and self._has_groups else ""

    def _arrangements_for(self, fixture: Fixture) -> dict[str, object]:
        own, times = (
            self.arrangements.get(fixture.id) or Arrangement(),
            self.times.get(fixture.round) or Round(),
        )
        fixture_room = self._fixture_rooms.get(fixture.id)
        playing = fixture_room is not None and fixture_room.match_id is not None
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
            "table_is_open": fixture_room is not None,
            "being_played": playing,
        }
