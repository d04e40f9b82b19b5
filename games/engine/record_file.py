"""Reads files of hand records as people and their editors save them."""

import codecs
import json
from collections.abc import Iterator
from functools import partial
from io import BufferedReader, TextIOWrapper

from games.engine.record import RecordError

MAXIMUM_LINE_LENGTH = 1_000_000


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def numbered_lines(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor numbers them. The stream is read lazily."""
    text = TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="windows-1252")
    pieces = iter(partial(text.readline, MAXIMUM_LINE_LENGTH + 1), "")
    for number, line in enumerate(pieces, 1):
        if len(line.removesuffix("\n")) > MAXIMUM_LINE_LENGTH:
            yield number, line
            next((rest for rest in pieces if rest.endswith("\n")), None)
        # Joining two files leaves a byte-order mark in the middle.
        elif line := line.lstrip("\ufeff").strip():
            yield number, line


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
