"""Reads files of hand records as people and their editors save them."""

import json
import re
from collections.abc import Iterator

from bs4.dammit import UnicodeDammit
from ftfy import fix_encoding

from games.engine.record import RecordError

MAXIMUM_LINE_LENGTH = 1_000_000
#: Of a file with no byte-order mark.
_ENCODINGS = ("utf-8", "windows-1252", "latin-1")


def numbered_lines(content: bytes) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor numbers them."""
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", decoded), 1):
        # Joining two files can mix their encodings, and leaves a byte-order mark in the middle.
        if text := fix_encoding(line).lstrip("\ufeff").strip():
            yield number, text


def parse_line(line: str) -> object:
    if len(line) > MAXIMUM_LINE_LENGTH:
        raise RecordError(f"the line is longer than {MAXIMUM_LINE_LENGTH:,} characters")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise RecordError(
            f"not JSON ({error.msg}, column {error.colno}); a record is one object on one line"
        ) from None
    except (ValueError, RecursionError):
        raise RecordError("not a record: a number is too long, or the nesting too deep") from None
