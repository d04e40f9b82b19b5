"""Counting results, and putting pairs in order."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import groupby

from msgspec import Struct

from rooms.tournaments.formats.records import Contest, Entry, Fixture


class TieBreak(StrEnum):
    GAME_DIFFERENCE = "game_difference"
    GAMES_WON = "games_won"
    MEETINGS = "meetings"
    LOT = "lot"


USUAL_ORDER = (TieBreak.GAME_DIFFERENCE, TieBreak.GAMES_WON, TieBreak.MEETINGS, TieBreak.LOT)
MEETINGS_SECOND = (TieBreak.MEETINGS, TieBreak.GAME_DIFFERENCE, TieBreak.GAMES_WON, TieBreak.LOT)


class Row(Struct, frozen=True):
    pair: int
    #: From 1. In a knockout and in lives, those who did equally well share one.
    place: int
    played: int
    won: int
    lost: int
    games_for: int
    games_against: int
    #: What put it above the next row, if their wins are equal.
    decided_by: TieBreak | None = None
    withdrawn: bool = False
    #: In a qualifying place of a group, as things stand.
    advances: bool = False
    #: Those left, in lives.
    lives: int | None = None
    #: Knocked out or withdrawn. A champion never is.
    out: bool = False


class PairTotals(Struct):
    entry: Entry
    #: Once for each win.
    beaten: list[int] = []
    played: int = 0
    games_for: int = 0
    games_against: int = 0

    def row(self, place: int, decided_by: TieBreak | None = None) -> Row:
        won, withdrawn = len(self.beaten), self.entry.withdrawn
        figures = (self.played, won, self.played - won, self.games_for, self.games_against)
        return Row(self.entry.pair, place, *figures, decided_by, withdrawn, out=withdrawn)


def tallies(contest: Contest, fixtures: Iterable[Fixture]) -> dict[int, PairTotals]:
    by_pair = {entry.pair: PairTotals(entry) for entry in contest.entries}
    for fixture in fixtures:
        result = fixture.result
        if result is None or fixture.b is None or fixture.void:
            continue
        a, b = by_pair[fixture.a], by_pair[fixture.b]
        a.played += 1
        a.games_for += result.games_a
        a.games_against += result.games_b
        b.played += 1
        b.games_for += result.games_b
        b.games_against += result.games_a
        if result.games_a > result.games_b:
            a.beaten.append(fixture.b)
        elif result.games_b > result.games_a:
            b.beaten.append(fixture.a)
    return by_pair


def by_wins(contest: Contest, members: Iterable[PairTotals]) -> tuple[Row, ...]:
    """A league's table, with those who withdrew from it at the foot."""

    def level(tally: PairTotals) -> tuple[bool, int]:
        return tally.entry.withdrawn and not tally.entry.keeps_place, -len(tally.beaten)

    order = MEETINGS_SECOND if contest.plan.meetings_second else USUAL_ORDER
    ranked = [
        each for _, tied in groupby(sorted(members, key=level), level) for each in _untie([*tied], order)
    ]
    return tuple(tally.row(place, decided_by) for place, (tally, decided_by) in enumerate(ranked, 1))


def _untie(tied: list[PairTotals], order: tuple[TieBreak, ...]) -> list[tuple[PairTotals, TieBreak | None]]:
    if len(tied) == 1:
        return [(tied[0], None)]
    tie_break = order[0]
    pairs = {tally.entry.pair for tally in tied}
    levels: dict[int, list[PairTotals]] = {}
    for tally in tied:
        levels.setdefault(_merit(tally, tie_break, pairs), []).append(tally)
    # Once fewer are tied, the matches between them are fewer too, and may now tell them apart.
    following = order if tie_break is TieBreak.MEETINGS and len(levels) > 1 else order[1:]
    ranked: list[tuple[PairTotals, TieBreak | None]] = []
    for merit in sorted(levels, reverse=True):
        if ranked:
            ranked[-1] = (ranked[-1][0], tie_break)
        ranked += _untie(levels[merit], following)
    return ranked


def _merit(tally: PairTotals, tie_break: TieBreak, tied: set[int]) -> int:
    match tie_break:
        case TieBreak.GAME_DIFFERENCE:
            return tally.games_for - tally.games_against
        case TieBreak.GAMES_WON:
            return tally.games_for
        case TieBreak.MEETINGS:
            return sum(pair in tied for pair in tally.beaten)
        case TieBreak.LOT:
            return -tally.entry.lot


def by_merit(counted: Mapping[int, PairTotals], merits: Mapping[int, tuple[int, ...]]) -> list[Row]:
    """The highest merit first. Equals share a place."""
    rows: list[Row] = []
    for pair in sorted(merits, key=lambda pair: (merits[pair], -counted[pair].entry.lot), reverse=True):
        shared = bool(rows) and merits[rows[-1].pair] == merits[pair]
        rows.append(counted[pair].row(rows[-1].place if shared else len(rows) + 1))
    return rows
