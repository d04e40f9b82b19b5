"""A match and a round, as pages and downloads show them."""

from datetime import datetime

from django.utils.translation import gettext as _
from msgspec import Struct

from rooms.tournaments.formats.records import Fixture, Result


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
