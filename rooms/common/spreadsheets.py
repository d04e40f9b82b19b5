"""CSV that opens in a spreadsheet as it was meant, and holds no formula wherever the reader splits it."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.text import one_line

#: A reader that splits at the other separator ignores our quotes, and starts a cell here.
_BEFORE_A_FORMULA = re.compile(r'[,;][\s"]*(?=[-=+@－＝＋＠])')
_NEEDS_QUOTES = re.compile(r'[,;"]')


def sheet(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Excel splits at semicolons where the comma is the decimal mark, and needs a byte order mark."""
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    lines = (separator.join(map(_written, row)) + "\r\n" for row in chain([heading], rows))
    return "".join(lines).encode("utf-8-sig")


def attachment(name: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)}.csv")
    return HttpResponse(content, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})


def _written(cell: object) -> str:
    """`csv.writer` quotes for its own separator alone, and LibreOffice offers to split at both."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = _as_text(cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _as_text(cell: str) -> str:
    """A spreadsheet makes a formula, a number or a date of whatever does not start with a letter."""
    cell = _BEFORE_A_FORMULA.sub(r"\g<0>'", one_line(cell))
    return f"'{cell}" if cell and not cell[0].isalpha() else cell
