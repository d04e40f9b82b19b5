"""Reads files of hand records as people and their editors save them."""

import codecs
import json
import re
from collections.abc import Iterator

from games.engine.record import RecordError

MAXIMUM_LINE_LENGTH = 1_000_000
_WIDE_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def numbered_lines(content: bytes) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor numbers them."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _decode(content)), 1):
        # Joining two files leaves a byte-order mark in the middle.
        if text := line.lstrip("\ufeff").strip():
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


def _decode(content: bytes) -> str:
    encoding = next((name for marks, name in _WIDE_ENCODINGS if content.startswith(marks)), None)
    if encoding:
        return content.decode(encoding, errors="replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return "".join(_decode_line(line) for line in content.splitlines(keepends=True))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
