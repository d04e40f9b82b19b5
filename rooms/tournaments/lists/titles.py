"""Tells entries from titles and notes. What may be either keeps its names, to be ticked or not."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from rooms.tournaments.lists import words
from rooms.tournaments.lists.columns import Row
from rooms.tournaments.lists.given_names import is_a_person
from rooms.tournaments.lists.joiners import Shape, pieces, shape_of, without_asides

# A year, an hour, a date or a price.
_FIGURES = re.compile(r"\b(?:20\d\d|\d\d?[:h/]\d\d?|\d\d? ?h)\b|€")
_NOT_IN_A_NAME = re.compile(r"^\d|[?¿!¡=@<>()\[\]\ufffd]|\s\d{3}|(?: \S+){7}")


def entries_among(rows: Sequence[Row]) -> list[Row]:
    entries = [row for row in rows if row.cells and not _is_note(row)]
    top = _above_the_marks(entries)
    # Above a numbered list, what has no joiner at all is its title.
    titles = {row.number for row in top if len(row.cells) == 1 and not shape_of(row.cells[0])}
    entries = [row for row in entries if row.number not in titles]
    apart = {row.number for row in (*top, *_set_apart(entries), *_above_the_header(entries))}
    of_people = sum(map(_names_someone, entries)) > len(entries) / 2
    out = {row.number for row in entries if row.number in apart and not _may_play(row, of_people)}
    out |= {row.number for row in _opening(entries) if of_people}
    out |= {row.number for row in (*_venue(entries), *_reserves(rows, entries))}
    return [
        row._replace(suspect=row.suspect or row.number in apart, left_out=row.left_out or row.number in out)
        for row in entries
    ]


def without_remark(name: str) -> str:
    """“Unai llega tarde” is Unai, and “su pareja” is nobody yet."""
    if words.NOBODY.issuperset(words.words_in(name)) and not re.search(r"[^\W\d] ?\d", name):
        return ""
    parts = without_asides(name).split()
    kept = len(list(dropwhile(str.islower, reversed(parts))))
    said = words.words_in(" ".join(parts[kept:]))
    is_remark = kept and (len(said) > 1 or not words.REMARKS.isdisjoint(said))
    return (
        " ".join(parts[:kept]) if is_remark and said[0] not in words.PARTICLES | {"el"} else " ".join(parts)
    )


def is_capitalised(rows: Sequence[Row]) -> bool:
    return sum(row.cells[-1].rpartition(" ")[2].istitle() for row in rows) > len(rows) / 2


def has_other_words(name: str, *, capitalised: bool) -> bool:
    """Where names are `capitalised`, “Unai llega tarde” shows itself by its small letters."""
    if capitalised and " " in name and name.rpartition(" ")[2].islower():
        return True
    said = set(words.words_in(name))
    return bool(_signs(name) or said & words.REMARKS or _NOT_IN_A_NAME.search(name) or _is_a_role(name, said))


def _is_a_role(name: str, said: set[str]) -> bool:
    """As in “Ana y pareja”. Pareja is a surname too."""
    return bool(said) and said - {"su"} <= words.TEAM and not any(map(str.isdigit, name))


def _signs(text: str) -> int:
    return sum(word in words.NOTES for word in words.words_in(text)) + len(_FIGURES.findall(text))


def _is_note(row: Row) -> bool:
    text = without_asides(", ".join(row.cells))
    said, signs = words.words_in(text), _signs(text)
    parts = [part for part in pieces(text) if words.words_in(part)]
    if not said or not parts or (row.headed and len(row.cells) > 1):
        return False
    if set(said) - words.FILLERS <= words.HEADINGS and not any(map(str.isdigit, text)):
        return any(len(word) > 3 for word in words.HEADINGS.intersection(said))
    if len(said) <= 2 and said[0] in words.SECTIONS and len("".join(said[1:])) < 4 and len(parts) == 1:
        return True
    if len(parts) == 1 and (text.endswith(":") or words.NOTES.issuperset(said)):
        return not row.marked or bool(signs)
    if any(not _signs(one) and not _signs(other) for one, other in pairwise(parts)):
        # There is room for a pair beside the other words.
        return False
    if said[0] in words.EVENTS:
        return not row.marked or signs > 1 or len(parts) == 1
    return not row.marked and signs > 1 and not words.NOTES.isdisjoint(words.words_in(parts[0]))


def _names_someone(row: Row) -> bool:
    return any(map(is_a_person, pieces(", ".join(row.cells))))


def _may_play(row: Row, of_people: bool) -> bool:
    """Of a line that is unlike the rest. Among nicknames, having no first name says nothing."""
    parts = pieces(", ".join(row.cells))
    if _names_someone(row):
        return is_a_person(parts[0]) or not _signs(parts[0])
    return not of_people and not any(map(_signs, parts))


def _opening(rows: Sequence[Row]) -> Sequence[Row]:
    """The lines above every first name, down to the last that is a title's or has a gap below it."""
    top = list(takewhile(lambda row: not (row.marked or row.headed or _names_someone(row)), rows))
    ends = [
        place
        for place, (row, below) in enumerate(pairwise(rows[: len(top) + 1]), 1)
        if _signs(text := ", ".join(row.cells)) or (below.number > row.number + 1 and not shape_of(text))
    ]
    return top[: max(ends, default=0)]


def _venue(rows: Sequence[Row]) -> Iterator[Row]:
    """The first line, if it names a bar and the others do not, since teams may all be bars."""

    def is_one(row: Row) -> bool:
        return not words.VENUES.isdisjoint(words.words_in(row.cells[0])[:1])

    if len(rows) > 2 and is_one(first := rows[0]) and not (first.marked or first.headed):
        gap = rows[1].number - first.number > rows[2].number - rows[1].number
        of_people = all(map(_names_someone, rows[1:3]))
        if gap or (of_people and not any(map(is_one, rows[1:]))):
            yield first


def _above_the_header(rows: Sequence[Row]) -> Sequence[Row]:
    first = next((place for place, row in enumerate(rows) if row.headed), 0)
    return rows[:first]


def _above_the_marks(rows: Sequence[Row]) -> Sequence[Row]:
    first = next((place for place, row in enumerate(rows) if row.marked), 0)
    return rows[:first] if sum(row.marked for row in rows) > max(1, len(rows) / 2 - 1) else ()


def _reserves(rows: Sequence[Row], entries: Sequence[Row]) -> list[Row]:
    numbers = {row.number for row in entries}
    notes = (row for row in rows if row.number not in numbers and entries and row.number > entries[0].number)
    start = next((row.number for row in notes if words.RESERVES.intersection(words.words_in(row.text))), 0)
    return [row for row in entries if 0 < start < row.number or _is_a_reserve(row)]


def _is_a_reserve(row: Row) -> bool:
    """As in “Reserva: Eva y Unai”, or “Eva y Unai (baja)”."""
    said = words.words_in(row.text)
    return not (words.RESERVES | {"baja"}).isdisjoint(said[:1] + said[-1:]) and _names_someone(row)


def _set_apart(rows: Sequence[Row]) -> Iterator[Row]:
    """The first and last lines, if they are unlike a list that is otherwise of a piece."""
    if len(rows) < 3:
        return
    for row, neighbour, rest in (rows[0], rows[1], rows[1:]), (rows[-1], rows[-2], rows[:-1]):
        forms = set(map(_form, rest))
        unlike = len(forms) == 1 and _form(row) not in forms
        lower = _ends_in_lower_case(row) and not any(map(_ends_in_lower_case, rest))
        gap = abs(row.number - neighbour.number) > 1
        wordy = row is rows[0] and any(" " in part for part in pieces(", ".join(row.cells)))
        if not (row.marked or row.headed) and ((unlike and wordy) or (gap and (unlike or lower))):
            yield row


def _form(row: Row) -> tuple[bool, int, Shape]:
    shape = shape_of(row.cells[0]) if len(row.cells) == 1 else ()
    return row.marked, len(row.cells), shape[:1]


def _ends_in_lower_case(row: Row) -> bool:
    return row.cells[-1].rpartition(" ")[2].islower()
