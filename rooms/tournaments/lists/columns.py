"""Cuts lines into cells, and keeps the cells that hold names."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accounts.text import one_line
from rooms.tournaments.lists import words
from rooms.tournaments.lists.decorations import bare, is_crossed_out, is_marked, own_number, plain
from rooms.tournaments.lists.joiners import has_surnames_first, is_joiner
from rooms.tournaments.lists.points import without_points

_LINE_END = re.compile(r"\r\n|[\r\n\v\f\x85\u2028\u2029]")
# A stray quote must not swallow the list, so a cell has at most three breaks.
_QUOTED_CELL = r'(?<![^\n\t,;])"[^"\n]*(?:\n[^"\n]*){0,3}"(?![^\n\t,;])'
_LINE = re.compile(rf"(?:{_QUOTED_CELL}|.)*\n?")
_QUOTED = re.compile(r'"[^"]*"')
_BRACKETED = re.compile(r"\([^()]*\)")
_DELIMITERS = "\t|;,"
# Every row is read by each of these, so there must be few.
_MOST_NAME_COLUMNS = 12
# A longer line is not repeated beside each of its entries, or the page would grow with its square.
_SHOWN_WHOLE = 200


class Row(NamedTuple):
    number: int
    text: str
    #: Without decorations. A header has none.
    cells: tuple[str, ...]
    delimiter: str
    marked: bool
    #: A header said which cells are names.
    headed: bool
    suspect: bool = False
    #: It reads as an entry, but is likelier none: a title, a reserve, a pair that is crossed out.
    left_out: bool = False
    #: A header said that its one name is a team's.
    of_teams: bool = False
    #: The number that the list gives it.
    label: str = ""
    #: The line on which it ends, if that is another.
    last: int = 0

    def about(self, part: str) -> "Row":
        """For one of several entries on it."""
        return self if len(self.text) <= _SHOWN_WHOLE else self._replace(text=part[:_SHOWN_WHOLE])


class _Header(NamedTuple):
    delimiter: str
    width: int
    #: The columns that make up each name.
    people: list[list[int]]
    of_teams: bool


def rows_in(text: str) -> Iterator[Row]:
    """Those that are not blank."""
    lines = [
        (number, shown, plain(line))
        for number, line in _numbered(text)
        if (shown := one_line(line)).strip(',;" ')
    ]
    whole = [_cut(line) for _, _, line in lines]
    people = [_people(cells) for _, cells in whole]
    scoreless = without_points([line for _, _, line in lines])
    header = None
    for place, (number, shown, line) in enumerate(lines):
        delimiter, cells = whole[place]
        if people[place] and not _is_one_of_a_series(whole, people, place):
            of_teams = len(people[place]) == 1 and bool(
                words.TEAM.intersection(words.words_in(cells[people[place][0][0]]))
            )
            header = _Header(delimiter, len(cells), people[place], of_teams)
            yield Row(number, shown, (), delimiter, marked=False, headed=True)
            continue
        suspect, headed = line.count('"') % 2 == 1, False
        if header and header.delimiter in line:
            delimiter, cells, headed = header.delimiter, _cells(line, header.delimiter), True
            suspect |= any(map(bare, cells[header.width :]))
            found = dict(enumerate(cells))
            names = [" ".join(bare(found.get(at, "")) for at in columns).strip() for columns in header.people]
        else:
            delimiter, cells = _cut(scoreless[place])
            names = [name for name in map(bare, cells) if not is_joiner(name) or len(cells) < 3]
        yield Row(
            *(number, shown, tuple(filter(None, names)), delimiter, is_marked(cells[0]), headed, suspect),
            left_out=is_crossed_out(line),
            of_teams=bool(header and headed and header.of_teams),
            label=own_number(cells[0]),
        )


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """A quoted cell with line breaks in it stays on the line where it starts."""
    number = 1
    for line in _LINE.findall(_LINE_END.sub("\n", text.removeprefix("\ufeff"))):
        yield number, line.replace("\n", "  ").removesuffix("  ")
        number += line.count("\n")


def _cut(line: str) -> tuple[str, list[str]]:
    outside = _BRACKETED.sub("", _QUOTED.sub("", line))
    delimiter = next((one for one in _DELIMITERS if one in outside), "")
    if delimiter == "," and has_surnames_first(bare(line)):
        delimiter = ""
    return delimiter, _cells(line, delimiter or "\t")


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) or [""]


def _is_one_of_a_series(
    cut: Sequence[tuple[str, list[str]]], people: Sequence[list[list[int]]], place: int
) -> bool:
    """“Player 1, Player 2” is a pair beside “Player 3, Player 4”."""
    beside = (other for other in (place - 1, place + 1) if 0 <= other < len(cut))
    return any(people[other] == people[place] and cut[other] != cut[place] for other in beside)


def _people(cells: Sequence[str]) -> list[list[int]]:
    """Empty unless the cells are a header."""
    if len(cells) < 2:
        return []
    said = {at: set(words.words_in(cell)) - words.FILLERS for at, cell in enumerate(cells) if cell.strip()}
    known = {at: one for at, one in said.items() if one <= words.HEADINGS and (one or "#" in cells[at])}
    if len(known) < max(2, len(said) / 2):
        return []
    wanted = [at for at, one in known.items() if one and not one & words.DETAIL]
    if len(wanted) > _MOST_NAME_COLUMNS:
        return []
    teams = [at for at in wanted if known[at] & words.TEAM]
    named = {at: known[at] for at in wanted if at not in teams}
    # “Nom” is the whole name, unless there is a “prénom”.
    surname = words.SURNAME | ({"nom"} if any("prenom" in one for one in named.values()) else set())
    surnames = [at for at, one in named.items() if one & surname and not one & words.GIVEN]
    people = [[at] for at in named if at not in surnames]
    if not people:
        return [[at] for at in surnames or teams[-1:]]
    each, odd = divmod(len(surnames), len(people))
    for order, at in enumerate(surnames):
        before = sum(person[0] < at for person in people)
        people[max(before - 1, 0) if odd else order // each].append(at)
    if len(people) == 1:
        # In “Nombre, Pareja” the second is the partner.
        people += [[at] for at in teams if at > people[0][0] and known[at] & words.PAIR]
    return people
