"""Takes the points off a classification."""

import re
from collections.abc import Sequence

from rooms.tournaments.lists.words import words_in

_UNIT = r"(?:pts?|ptos?|puntos?|puntu|points?|p|pj|pg|pp|victorias?|partidas?|juegos?|chicos?)\b\.?"
_FIGURE = r"[+-]?(?!20\d\d)\d{1,4}(?:[.,'’]\d{1,2})?"
_LEADER = r"(?:[ \t…=_(|;>→–—-]|(?<!\d)[:.,])"
_LAST_FIGURE = re.compile(rf"{_LEADER}{_FIGURE}(?P<unit> ?{_UNIT})?[).*|; \t]{{0,9}}$", re.IGNORECASE)
_LEADERS = " \t…=_(|;>→–—-:.,"
_NUMBERED_NAME = re.compile(r"[^\W\d_] +\d")
# A table of results has no more columns of figures, nor a figure more characters.
_MOST_FIGURES, _TAIL = 12, 30


def without_points(lines: Sequence[str]) -> list[str]:
    """A bare number goes only if most lines end in one, and not where it is what tells names apart."""
    cut = [_cut(line) for line in lines]
    scored = [rest for (rest, _plainly), line in zip(cut, lines, strict=True) if rest != line]
    usual = (
        len(scored) > max(1, sum(map(_has_letters, lines)) / 2 - 1)
        and len({tuple(words_in(rest)) for rest in scored}) > max(1, len(scored) / 2)
        and sum(bool(_NUMBERED_NAME.search(rest.rpartition(":")[2][9:])) for rest in scored) < len(scored) / 2
    )
    return [rest if usual or plainly else line for (rest, plainly), line in zip(cut, lines, strict=True)]


def _cut(line: str) -> tuple[str, bool]:
    """What comes before its last figures, and whether a unit or a row of dots says that they are points."""
    rest, plainly = line, False
    for _figure in range(_MOST_FIGURES):
        found = _LAST_FIGURE.search(rest, max(0, len(rest) - _TAIL))
        if not found or not _has_letters(before := rest[: found.start()].rstrip(_LEADERS)):
            break
        plainly |= bool(found["unit"] or re.search(r"\.\.|…", rest[len(before) :]))
        rest = before
    return rest, plainly


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
