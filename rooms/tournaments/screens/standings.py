"""Standings and the bracket, as pages draw them."""

from django.utils.translation import gettext as _
from msgspec import Struct

from rooms.tournaments import wording
from rooms.tournaments.formats import knockout, standings
from rooms.tournaments.formats.ranking import Row
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureSide

#: With no more rounds than this, a bracket is drawn whole.
WHOLE_BRACKET = 3


class StandingsRow(Struct, frozen=True):
    row: Row
    name: str
    mine: bool
    note: str


class StandingsTable(Struct, frozen=True):
    name: str
    places: list[StandingsRow]
    has_lives: bool
    #: Until then its order is the lot's alone, and no place is marked.
    has_begun: bool


class Box(Struct, frozen=True):
    sides: tuple[FixtureSide, FixtureSide]
    note: str


class Column(Struct, frozen=True):
    round: int
    name: str
    boxes: list[Box]


class Bracket(Struct, frozen=True):
    columns: list[Column]
    third_place: Box | None
    #: Where it can be drawn from, as (round, name). Empty if it is always whole.
    starts: list[tuple[int, str]]


def tables_of(board: Board) -> list[StandingsTable]:
    tables = standings.tables(board.contest) if board.contest else ()
    return [
        StandingsTable(
            wording.group_name(group) if len(tables) > 1 else "",
            [
                StandingsRow(row, board.name_of(row.pair), row.pair == board.my_pair, _note(row))
                for row in rows
            ],
            rows[0].lives is not None,
            any(row.played for row in rows),
        )
        for group, rows in enumerate(tables)
    ]


def bracket_of(board: Board, first_round: int | None = None) -> Bracket | None:
    """From the round being played unless another is asked for, since 64 boxes push the final out of sight."""
    if not board.contest or not board.bracket:
        return None
    rounds = [column[0].round for column in board.bracket]
    starts = rounds[: max(1, len(rounds) - WHOLE_BRACKET + 1)]
    first = min(first_round or board.current_round, starts[-1])
    third = knockout.third_place(board.contest)
    return Bracket(
        [
            Column(number, board.round_name(number), [_box(board, slot) for slot in column])
            for number, column in zip(rounds, board.bracket, strict=True)
            if number >= first
        ],
        _box(board, third) if third else None,
        [(number, board.round_name(number)) for number in starts] if len(starts) > 1 else [],
    )


def _note(row: Row) -> str:
    if row.withdrawn:
        return _("Withdrawn")
    return str(wording.TIE_BREAKS[row.decided_by]) if row.decided_by and row.played else ""


def _box(board: Board, slot: knockout.Slot) -> Box:
    result = slot.fixture.result if slot.fixture else None
    sides = (_side(board, slot, slot.a), _side(board, slot, slot.b))
    return Box(sides, str(wording.ENDINGS[result.ending]) if result else "")


def _side(board: Board, slot: knockout.Slot, side: knockout.Side) -> FixtureSide:
    if side.pair is not None:
        if slot.fixture:
            return board.side(slot.fixture, side.pair)
        return FixtureSide(side.pair, board.name_of(side.pair), mine=side.pair == board.my_pair)
    if side.bye:
        return FixtureSide(None, _("Bye"))
    if side.place is None:
        return FixtureSide(None, "")
    place = _("No. %(place)s") % {"place": side.place}
    return FixtureSide(None, place if side.group is None else f"{wording.group_name(side.group)}, {place}")
