"""Finds single players, and tells a list of them from a list of pairs."""

from collections.abc import Iterator, Sequence

from rooms.tournaments.lists.columns import Row
from rooms.tournaments.lists.given_names import share_of_people
from rooms.tournaments.lists.joiners import Guess, is_joined, pieces, shape_of

# A column of first names has at least this share of known ones, and one of towns or surnames under this.
_MOST, _FEW = 0.6, 0.26


def one_person_a_line(rows: Sequence[Row]) -> dict[int, str]:
    """By line, if the list's two columns are one person: a name and a town, or a surname and a first name."""
    halves = {row.number: parts for row in rows if len(parts := _halves(row)) == 2}
    if len(halves) < max(2, len(rows) * _MOST):
        return {}
    lefts, rights = map(list, zip(*halves.values(), strict=True))
    left, right = share_of_people(lefts), share_of_people(rights)
    if len(halves) == 2 and not any(" " in one for one in lefts):
        return {}
    if right >= _MOST and left < _FEW:
        return {number: f"{given} {surname}" for number, (surname, given) in halves.items()}
    if left >= _MOST and right < _FEW:
        has_surnames = sum(" " in one for one in lefts) > len(lefts) * _MOST
        if has_surnames:
            return {number: name for number, (name, _town) in halves.items()}
        # Nobody puts a dash between a first name and a surname.
        if any(len(row.cells) == 2 for row in rows):
            return {number: " ".join(parts) for number, parts in halves.items()}
    return {}


def players_in(rows: Sequence[Row]) -> Iterator[tuple[Row, Guess]]:
    people = one_person_a_line(rows)
    # Two to every line are more likely a surname and a first name.
    in_twos = len(rows) > 2 and all(len(row.cells) == 2 for row in rows)
    for row in rows:
        if row.number in people:
            yield row, Guess((people[row.number],))
            continue
        listed = row.delimiter in (",", ";") and len(row.cells) > 1 and not in_twos
        for place, cell in enumerate(row.cells, 1):
            names = [cell] if row.headed and not is_joined(cell) else pieces(cell)
            # “Ana, Luis y Jon” ends as any list does.
            whole = len(names) == 1 or (listed and place == len(row.cells) and len(names) == 2)
            sure = whole and (listed or row.headed or len(row.cells) == 1)
            yield from ((row.about(name), Guess((name,), sure)) for name in names)


def _halves(row: Row) -> Sequence[str]:
    if row.headed or len(row.cells) > 1:
        return () if row.headed or any(map(is_joined, row.cells)) else row.cells
    return pieces(row.cells[0]) if shape_of(row.cells[0]) == ("dash",) else ()
