"""Room codes: easy to read aloud and to type, and found in whatever a friend pastes."""

import re
import secrets
import unicodedata

#: No characters that are taken for one another: 0 O, 1 I L, 2 Z, 5 S, 8 B, V U.
ALPHABET = "ACDEFGHJKMNPQRTUWXY34679"
LENGTH = 6

_IN_LINK = re.compile(rf"/r/([a-z0-9]{{{LENGTH}}})(?![a-z0-9])", re.IGNORECASE)
_IN_TEXT = re.compile(rf"\b([{ALPHABET}]{{3}})[ -]?([{ALPHABET}]{{3}})\b")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def find_code(text: str) -> str | None:
    """The code in a typed code, a link or a whole invitation."""
    text = unicodedata.normalize("NFKC", text)
    if link := _IN_LINK.search(text):
        return link[1].upper()
    bare = "".join(filter(str.isalnum, text)).upper()
    if len(bare) == LENGTH and bare.isascii():
        return bare
    # Capitals first, as an invitation writes it: an ordinary word might otherwise pass for a code.
    found = _IN_TEXT.findall(text) or _IN_TEXT.findall(text.upper())
    return "".join(found[-1]) if found else None
