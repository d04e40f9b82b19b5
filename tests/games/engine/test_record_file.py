import codecs
from io import BufferedReader, BytesIO

import pytest

from games.engine.record import RecordError
from games.engine.record_file import numbered_lines, parse_line

ORDAGO = '{"calls": ["0 órdago"]}'
#: With the characters of Windows-1252 that Latin-1 lacks, and a space that does not break.
NAMED = '{"name": "Señas – “Iñaki” €", "hands": ["1o\xa02o"]}'
BOTH = f"{ORDAGO}\r\n{NAMED}\r\n"


def numbered(content):
    return list(numbered_lines(BufferedReader(BytesIO(content))))


def lines_of(content):
    return [text for _, text in numbered(content)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    assert lines_of(f"\ufeff{BOTH}".encode(encoding)) == [ORDAGO, NAMED]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", [ORDAGO, NAMED, "{}\n" * 100_000 + ORDAGO], ids=["call", "name", "late"])
def test_accents_are_read_without_a_mark(encoding, text):
    assert lines_of(text.encode(encoding)) == text.split("\n")


@pytest.mark.parametrize(
    "encodings",
    [
        ("utf-8-sig", "utf-8-sig"),
        ("utf-16", "utf-16"),
        ("utf-8", "cp1252"),
        ("cp1252", "utf-8"),
        ("utf-8-sig", "cp1252"),
        ("cp1252", "utf-8-sig"),
    ],
    ids="+".join,
)
def test_files_that_were_joined_are_read(encodings):
    assert lines_of(b"".join(BOTH.encode(encoding) for encoding in encodings)) == [ORDAGO, NAMED] * 2


def test_a_byte_that_means_nothing_spoils_no_other_line():
    assert lines_of(b"\x81\n" + BOTH.encode() + BOTH.encode("cp1252"))[1:] == [ORDAGO, NAMED] * 2


def test_lines_are_numbered_as_an_editor_numbers_them():
    content = 'a\r\n\r\n b \r"c\u2028d"\n\ne'.encode()
    assert numbered(content) == [(1, "a"), (3, "b"), (4, '"c\u2028d"'), (6, "e")]


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE + b"\n\0"])
def test_an_empty_file_has_no_lines_and_brings_no_warning(content, caplog):
    assert (lines_of(content), caplog.messages) == ([], [])


def test_a_stream_is_read_no_further_than_it_is_taken():
    stream = BytesIO(b"{}\n" * 1_000_000)
    lines = numbered_lines(BufferedReader(stream))
    assert (next(lines), stream.tell() < 100_000) == ((1, "{}"), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_character_or_a_line_end_may_be_split_between_reads(encoding):
    stream = BufferedReader(BytesIO(BOTH.encode(encoding)))
    stream.read1 = lambda size: stream.read(1)
    assert list(numbered_lines(stream)) == [(1, ORDAGO), (2, NAMED)]


def test_an_endless_line_is_not_kept_and_spoils_no_other():
    endless, after = lines_of(b" " * 9_000_000 + b"{}\n{}")
    assert (len(endless) < 5_000_000, after) == (True, "{}")
    with pytest.raises(RecordError, match="longer than"):
        parse_line(endless)
