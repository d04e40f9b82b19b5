"""Which matches the television, the overview and the organiser's page lead with, and which are folded."""

from msgspec import Struct

from rooms.tournaments.formats.records import Fixture, Stage
from rooms.tournaments.screens import now
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow, Sheet

#: With no more fixtures than this, a page has them all.
ALL_AT_ONCE = 130
#: Of the matches that are next, and of the latest results.
AT_A_GLANCE = 3
#: More pairs with a bye than this are left to the bracket and the round's page.
BYES_NAMED = 8
#: A television has room for so many in large type, and for so many in one column.
FEW_TABLES, SOME_TABLES = 4, 6


class Evening(Struct, frozen=True):
    playing: list[FixtureRow]
    next: list[FixtureRow]
    latest: list[FixtureRow]
    #: These two are of the lowest unfinished round.
    byes: list[str]
    deadline: str

    @property
    def crowding(self) -> str:
        """How a television lays out its tables."""
        return "few" if len(self.playing) <= FEW_TABLES else "many" if len(self.playing) > SOME_TABLES else ""


class Rest(Struct, frozen=True):
    open_sheets: list[Sheet]
    to_play: int
    #: The last round first.
    done_sheets: list[Sheet]
    played: int
    #: There are too many, so the sheets are only those of this round and the last.
    is_cut: bool


def of(board: Board) -> Evening:
    times = board.times.get(board.current_round)
    return Evening(
        now.in_play(board),
        now.next_in_line(board, AT_A_GLANCE),
        now.latest_results(board, AT_A_GLANCE),
        _byes(board),
        board.time(times.deadline) if times else "",
    )


def for_organiser(board: Board, to_decide: list[FixtureRow]) -> tuple[Evening, Rest]:
    """Each match is in one place only. Those that are next stay folded while others are in play."""
    whole, shown = of(board), {line.fixture.id for line in to_decide}
    playing = [line for line in whole.playing if line.fixture.id not in shown]
    coming = [] if whole.playing else [line for line in whole.next if line.fixture.id not in shown]
    shown.update(line.fixture.id for line in (*playing, *coming, *whole.latest))
    rest = _rest(board, [one for one in board.fixtures if one.id not in shown])
    return Evening(playing, coming, whole.latest, whole.byes, whole.deadline), rest


def _rest(board: Board, fixtures: list[Fixture]) -> Rest:
    current, is_cut = board.current_round, len(board.fixtures) > ALL_AT_ONCE
    listed = [one for one in fixtures if current - 1 <= one.round <= current] if is_cut else fixtures
    return Rest(
        board.sheets(one for one in listed if one.is_open or (one.b is None and one.round >= current)),
        sum(one.is_open for one in fixtures),
        board.sheets(one for one in listed if one.result)[::-1],
        sum(one.result is not None for one in fixtures),
        is_cut,
    )


def _byes(board: Board) -> list[str]:
    """Where rounds overlap, a bye keeps nobody from playing."""
    byes = [
        board.name_of(one.a)
        for one in board.fixtures
        if one.b is None
        and one.round == board.current_round
        and (one.stage is Stage.LIVES or board.tournament.by_rounds)
    ]
    return byes if len(byes) <= BYES_NAMED else []
