"""Tidies what people type, without changing what they meant."""

import re
import unicodedata
from collections.abc import Iterator

# These would reverse the text around a name. The joiners that emoji and some scripts need are kept.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode files these under letters and symbols, but they are drawn as gaps: the Hangul fillers, the
# braille blank, the placeholder for a picture and the null notehead.
_GAPS = re.compile(r"[\s\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
# Unassigned, and reserved for characters that draw nothing.
_RESERVED = re.compile(r"[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
# Enough for pointed Hebrew, Burmese and Tibetan, and too few to reach the next line.
_MARKS_ON_A_LETTER = 4
_MARKS_IN_ONE_PLACE = 2
# Printable Latin-1, less the soft hyphen: it has no marks, and nothing in it is invisible.
_PLAIN = re.compile(r"[ -~¡-¬®-ÿ]*")
_ENYE = "n\u0303"


def one_line(text: str) -> str:
    """The text with single spaces and no control characters; empty if nothing in it would show."""
    if _PLAIN.fullmatch(text):
        return " ".join(text.split())
    kept = "".join(
        character
        for character in _GAPS.sub(" ", text)
        if character not in _DIRECTION_CONTROLS and unicodedata.category(character) not in ("Cc", "Cs")
    )
    line = unicodedata.normalize("NFC", " ".join("".join(_without_towers(kept)).split()))
    return line if any(map(_shows, line)) else ""


def folded(text: str) -> str:
    """For comparing names: without case, accents or invisible marks. Ñ is a letter of its own.

    It stays decomposed, which sorts it between N and O.
    """
    parts = unicodedata.normalize("NFKD", text.casefold()).split(_ENYE)
    return _ENYE.join(map(unaccented, parts))


def unaccented(text: str) -> str:
    """For searching: as `folded`, and N finds Ñ too."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def isolated(text: str) -> str:
    """Right-to-left text is fenced off, or it would take the words and numbers beside it along."""
    if text.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return text
    return f"\u2068{text}\u2069"


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category not in ("Cf", "Zs", "Mn", "Mc", "Me") and not _RESERVED.match(character)


def _without_towers(text: str) -> Iterator[str]:
    """Decomposed, so that the accents built into a letter count as well."""
    places: list[int] = []
    for part in "".join(unicodedata.normalize("NFD", character) for character in text):
        category = unicodedata.category(part)
        if category in ("Mn", "Me"):
            # A combining class says where a mark goes. Class 0 says nothing.
            place = unicodedata.combining(part)
            if len(places) == _MARKS_ON_A_LETTER or (place and places.count(place) == _MARKS_IN_ONE_PLACE):
                continue
            places.append(place)
        elif category != "Cf" and not _RESERVED.match(part):
            places = []
        yield part
