"""What was understood of a list."""

from enum import StrEnum

from msgspec import Struct


class Doubt(StrEnum):
    ONE_NAME = "one_name"
    #: It splits in several ways, has too many names, or has words that may be no part of a name.
    AMBIGUOUS = "ambiguous"
    #: On `other_line` too, or twice on this line if that is None.
    REPEATED = "repeated"
    ALREADY_ENTERED = "already_entered"
    LONG_NAME = "long_name"
    #: It has no letter.
    BAD_NAME = "bad_name"


class ListLine(Struct, frozen=True):
    #: In the pasted text, from 1. Single players who were on one line share it.
    number: int
    text: str
    names: tuple[str, ...]
    doubt: Doubt | None = None
    #: The name concerned, if the doubt is about one.
    about: str = ""
    other_line: int | None = None


class Skipped(Struct, frozen=True):
    number: int
    text: str


class Reading(Struct, frozen=True):
    lines: tuple[ListLine, ...]
    #: Titles, headers, notes and places that nobody has taken.
    skipped: tuple[Skipped, ...]
