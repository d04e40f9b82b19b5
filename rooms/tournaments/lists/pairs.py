"""Finds the two players on each line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rooms.tournaments.lists import words
from rooms.tournaments.lists.columns import Row
from rooms.tournaments.lists.given_names import is_a_person, share_of_people, starts_a_double_name
from rooms.tournaments.lists.joiners import (
    Guess,
    Shape,
    beside_joined_surnames,
    is_joined,
    pieces,
    shape_of,
    split,
    usual_shape,
)

_AGAINST = re.compile(r" (?:vs?\.?|contra|contre) ", re.IGNORECASE)
_HYPHENED = re.compile(r"(\w+)-(\w+)")

Guesses = list[tuple[Row, Guess]]


def pairs_in(rows: Sequence[Row]) -> Guesses:
    return _on_two_lines(rows) or list(_on_one_line(rows))


def parted_at_a_first_name(text: str, *, eagerly: bool) -> tuple[str, ...]:
    """As in “Ana Ruiz Luis Gil”. Only `eagerly` does it part “Ana Luis”, which is as like “José Luis”."""
    parts = text.split()
    people = [is_a_person(part) for part in parts]
    starts = [at for at in range(1, len(parts) - 1) if people[at] and not people[at - 1]]
    starts = [at for at in starts if parts[at - 1].lower() not in words.PARTICLES]
    if eagerly and len(parts) > 1:
        starts.append(len(parts) // 2)
    if not starts:
        return (text,)
    at = min(starts, key=lambda at: abs(2 * at - len(parts)))
    return " ".join(parts[:at]), " ".join(parts[at:])


def _on_two_lines(rows: Sequence[Row]) -> Guesses:
    """Each player has a line, and a gap or a number starts the next pair."""
    if len(rows) < 4 or len(rows) % 2 or any(len(row.cells) > 1 or is_joined(row.cells[0]) for row in rows):
        return []
    starts = [b.number > a.number + 1 or (b.marked and not a.marked) for a, b in pairwise(rows)]
    if any(starts[::2]) or not all(starts[1::2]):
        return []
    return [
        (a._replace(text=f"{a.text} / {b.text}", last=b.number), Guess((a.cells[0], b.cells[0])))
        for a, b in zip(rows[::2], rows[1::2], strict=True)
    ]


def _on_one_line(rows: Sequence[Row]) -> Iterator[tuple[Row, Guess]]:
    usual = usual_shape(row.cells[0] if len(row.cells) == 1 else "," for row in rows)
    layouts = [tuple(map(is_joined, row.cells)) for row in rows]
    common = {layout for layout, count in Counter(layouts).items() if count > max(1, len(rows) / 2)}
    # Among rows with a column too many, a short one may have lost a player and kept the team's name.
    crowded = any(len(layout) > 2 for layout in common)
    columns = _columns_of_people([_parts(row) for row in rows])
    for row, joined in zip(rows, layouts, strict=True):
        cells, parts = row.cells, _parts(row)
        if len(cells) > 1 and all(joined) and not row.headed and share_of_people(list(cells)) > 1 / 2:
            yield from ((row.about(cell), split(cell, ())) for cell in cells)
        elif len(parts) in columns:
            yield row, _from_columns(parts, *columns[len(parts)])
        elif len(cells) == 1:
            yield from ((row.about(side), _two_in(side, usual)) for side in _sides(cells[0]))
        elif len(cells) == 2 and (row.headed or not any(joined) or (False, False) in common):
            uneven = ("," in cells[0]) != ("," in cells[1])
            yield row, Guess(cells, row.headed or not (any(joined) or crowded or uneven))
        elif len(cells) == 2 and (names := beside_joined_surnames(", ".join(cells))):
            yield row, Guess(names, sure=False)
        elif any(joined):
            both = max((cell for cell in cells if is_joined(cell)), key=is_a_person)
            names, sure = split(both, ())
            # “Ana, Luis y Jon” may be three players, however many lines are like it.
            third = row.delimiter == "," and (not joined[0] or any(map(is_a_person, cells[1:])))
            yield row, Guess(names, sure and joined in common and sum(joined) == 1 and not third)
        elif len(cells) == 4:
            yield row, Guess((" ".join(cells[:2]), " ".join(cells[2:])), sure=False)
        else:
            yield row, Guess(cells[1:3] if words.is_a_team(cells[0]) else cells[:2], sure=False)


def _sides(text: str) -> list[str]:
    """Both pairs, if the line is a match."""
    sides = _AGAINST.split(text.rpartition(":")[2].strip())
    return sides if len(sides) == 2 and all(map(shape_of, sides)) else [text]


def _two_in(text: str, usual: Shape) -> Guess:
    label, _colon, rest = text.partition(":")
    if usual[:1] == ("colon",) and is_joined(label) and is_joined(rest):
        return split(rest.strip(), usual[1:])
    guess = split(text, usual)
    if len(guess.names) == 1 and (halves := _HYPHENED.fullmatch(text)) and not starts_a_double_name(text):
        return Guess(halves.groups(), sure=False)
    return guess


def _parts(row: Row) -> Sequence[str]:
    """Its cells, or what one kind of joiner parts. None if anything in it joins two players."""
    if len(row.cells) > 1:
        return () if row.headed or any(map(is_joined, row.cells)) else row.cells
    kinds = set(shape_of(row.cells[0]))
    return pieces(row.cells[0]) if kinds in ({"dash"}, {"sign"}) else ()


def _columns_of_people(rows: Sequence[Sequence[str]]) -> dict[int, tuple[int, int]]:
    """By the width of a row, the two columns of first names, where the others have teams or towns."""
    found = {}
    for width, count in Counter(map(len, rows)).items():
        if width > 2 and count > 1:
            columns = zip(*(row for row in rows if len(row) == width), strict=True)
            people = [at for at, column in enumerate(columns) if share_of_people(list(column)) >= 1 / 2]
            if len(people) == 2:
                found[width] = people[0], people[1]
    return found


def _from_columns(parts: Sequence[str], first: int, second: int) -> Guess:
    """A column beside each bare first name is likelier their surname than their town."""
    step = second - first
    if step == 1 or all(re.search(r"\w \w", parts[at]) for at in (first, second)):
        return Guess((parts[first], parts[second]))
    if second + step <= len(parts):
        return Guess(tuple(" ".join(parts[at : at + step]) for at in (first, second)), sure=False)
    surnames = (parts[max(0, at - step + 1) : at] for at in (first, second))
    given = (parts[first], parts[second])
    return Guess(tuple(" ".join((a, *b)) for a, b in zip(given, surnames, strict=True)), sure=False)
