"""Tidies what people type, without changing what they meant."""

import unicodedata

# These would reverse the text around a name. The joiners that emoji and some scripts need are kept.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str) -> str:
    """The text with single spaces and no control characters; empty if nothing in it would show."""
    kept = "".join(
        character
        for character in " ".join(unicodedata.normalize("NFC", text).split())
        if character not in _DIRECTION_CONTROLS and unicodedata.category(character) not in ("Cc", "Cs")
    ).strip()
    return kept if any(unicodedata.category(character) not in ("Cf", "Zs") for character in kept) else ""


def folded(text: str) -> str:
    """For comparing and searching: without case, accents or invisible marks."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def isolated(text: str) -> str:
    """Right-to-left text is fenced off, or it would take the words and numbers beside it along."""
    if text.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return text
    return f"\u2068{text}\u2069"
