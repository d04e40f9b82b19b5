"""What waits for an organiser."""

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow


class Decisions(Struct, frozen=True):
    #: The most urgent first.
    lines: list[FixtureRow]
    #: The number and name of each round that has open matches after its deadline.
    overdue_rounds: list[tuple[int, str]]

    def __bool__(self) -> bool:
        return bool(self.lines or self.overdue_rounds)

    @property
    def headline(self) -> str:
        """Of the most urgent."""
        return self.lines[0].question if self.lines else _("A round is past its deadline")


def of(board: Board) -> Decisions:
    raised = {fixture_id for fixture_id, _pair in board.claims}
    raised.update(fixture_id for fixture_id, row in board.arrangements.items() if row.proposed_by_id)
    lines = [board.line(one) for one in board.fixtures if one.id in raised and one.is_open]
    lines.sort(key=lambda line: (not line.is_disputed, not line.claimants, not line.waiting))
    now = timezone.now()
    past = {number for number, times in board.times.items() if times.deadline and times.deadline < now}
    overdue = sorted({one.round for one in board.fixtures if one.round in past and one.is_open})
    return Decisions(lines, [(number, board.round_name(number)) for number in overdue])
