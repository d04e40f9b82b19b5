"""Reads each line in the light of the whole list."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from accounts.text import one_line
from rooms.tournaments.lists.checks import checked
from rooms.tournaments.lists.columns import Row, rows_in
from rooms.tournaments.lists.joiners import Guess, is_joined, pieces, split, usual_shape
from rooms.tournaments.lists.records import Doubt, ListLine, Reading, Skipped
from rooms.tournaments.lists.titles import entries_among, has_other_words, is_capitalised

# A longer line is not repeated beside each of its players, or the page would grow with its square.
_SHOWN_WHOLE = 200
# Not the stop of an initial or of “Jr.”.
_FULL_STOP = re.compile(r"(?<=\w{3})\.+$")


def read_list(text: str, *, singles: bool = False, entered: Collection[str] = ()) -> Reading:
    """`entered` holds the names already in the tournament. With `singles`, each name is an entry."""
    rows = list(rows_in(text))
    entries = entries_among(rows)
    guesses = _players(entries) if singles else _pairs(entries)
    capitalised = is_capitalised(entries)
    unchecked = (_line(row, guess, capitalised) for row, guess in guesses)
    lines = tuple(checked(unchecked, singles=singles, entered=entered))
    read = {line.number for line in lines}
    return Reading(lines, tuple(Skipped(row.number, row.text) for row in rows if row.number not in read))


def _line(row: Row, guess: Guess, capitalised: bool) -> ListLine:
    names = tuple(filter(None, (_FULL_STOP.sub("", one_line(name)) for name in guess.names)))
    odd = next((name for name in names if has_other_words(name, capitalised=capitalised)), "")
    sure = guess.sure and not row.suspect and not odd
    return ListLine(row.number, row.text, names, None if sure else Doubt.AMBIGUOUS, odd)


def _pairs(rows: Sequence[Row]) -> Iterator[tuple[Row, Guess]]:
    usual = usual_shape(row.cells[0] if len(row.cells) == 1 else "," for row in rows)
    layouts = [tuple(map(is_joined, row.cells)) for row in rows]
    common = {layout for layout, count in Counter(layouts).items() if count > max(1, len(rows) / 2)}
    # Among rows with a column too many, a short one may have lost a player and kept the team's name.
    crowded = any(len(layout) > 2 for layout in common)
    for row, joined in zip(rows, layouts, strict=True):
        cells = row.cells
        if len(cells) == 1:
            guess = split(cells[0], usual)
        elif len(cells) == 2 and (row.headed or not any(joined) or (False, False) in common):
            uneven = ("," in cells[0]) != ("," in cells[1])
            guess = Guess(cells, row.headed or not (any(joined) or crowded or uneven))
        elif any(joined):
            names, sure = split(cells[joined.index(True)], ())
            # “Ana, Luis y Jon” may be three players, however many lines are like it.
            guess = Guess(names, sure and joined in common and sum(joined) == 1 and row.delimiter != ",")
        elif len(cells) == 4:
            guess = Guess((" ".join(cells[:2]), " ".join(cells[2:])), sure=False)
        else:
            guess = Guess(_likeliest_two(cells), sure=False)
        yield row, guess


def _likeliest_two(cells: tuple[str, ...]) -> tuple[str, ...]:
    is_team = re.match(r"(?:los|las|les|the|peña) ", cells[0], re.IGNORECASE)
    return cells[1:3] if is_team else cells[:2]


def _players(rows: Sequence[Row]) -> Iterator[tuple[Row, Guess]]:
    # Two to every line are more likely a surname and a first name.
    in_twos = len(rows) > 2 and all(len(row.cells) == 2 for row in rows)
    for row in rows:
        listed = row.delimiter in (",", ";") and len(row.cells) > 1 and not in_twos
        for place, cell in enumerate(row.cells, 1):
            names = [cell] if row.headed and not is_joined(cell) else pieces(cell)
            # “Ana, Luis y Jon” ends as any list does.
            whole = len(names) == 1 or (listed and place == len(row.cells) and len(names) == 2)
            sure = whole and (listed or row.headed or len(row.cells) == 1)
            shown = row if len(row.text) <= _SHOWN_WHOLE else row._replace(text=cell[:_SHOWN_WHOLE])
            yield from ((shown, Guess((name,), sure)) for name in names)
