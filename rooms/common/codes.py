"""Room codes: easy to read aloud and to type, and found in whatever a friend pastes."""

import re
import secrets

from rooms.common.offensive import is_offensive
from rooms.common.pasted_links import readable

#: No characters that are taken for one another: 0 O, 1 I L, 2 Z, 5 S, 8 B, V U.
ALPHABET = "ACDEFGHJKMNPQRTUWXY34679"
LENGTH = 6
#: How many readings of one text are looked up.
CANDIDATES = 8

_IN_LINK = re.compile(rf"/r/([a-z0-9]{{{LENGTH}}})(?![a-z0-9])", re.IGNORECASE | re.ASCII)
_HALF = f"([{ALPHABET}{ALPHABET.lower()}]{{3}})"
# A lookahead, so that readings may overlap: "que eew tae" holds both QUEEEW and EEWTAE.
_IN_TEXT = re.compile(rf"(?<![^\W_])(?={_HALF} ?[-‐–—.·]? ?{_HALF}(?![^\W_]))")
_INTRODUCTION = re.compile(
    r"(:|\b(c[oó]digo|code|kodea?|sala|room|gela|salon)( (es|is|est))?)\W*$", re.IGNORECASE
)


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not is_offensive(code):
            return code


def find_codes(text: str) -> list[str]:
    """What may be a code in the text, likeliest first. Ordinary words can pass for one."""
    text = readable(text)
    bare = "".join(filter(str.isalnum, text))
    if linked := _IN_LINK.findall(text):
        found = linked
    elif len(bare) == LENGTH and bare.isascii():
        found = [bare]
    else:
        found = [one[1] + one[2] for one in sorted(_IN_TEXT.finditer(text), key=_likelihood, reverse=True)]
    return list(dict.fromkeys(code.upper() for code in found))[:CANDIDATES]


def _likelihood(reading: re.Match[str]) -> tuple[bool, int, bool, int]:
    """Capitals, as an invitation writes it; digits; a word such as "code" before it; and then the last."""
    code, start = reading[1] + reading[2], reading.start()
    introduced = _INTRODUCTION.search(reading.string, max(0, start - 16), start)
    return code == code.upper(), sum(map(str.isdigit, code)), introduced is not None, start
