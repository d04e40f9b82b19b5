"""Takes off what surrounds the names: a chat's prefix, numbers, bullets, emoji, emphasis and phones.

Every repetition that a search can start inside is bounded, which keeps a long line linear.
"""

import re
import unicodedata

from rooms.tournaments.lists.words import ANSWERS, PAID, words_in

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
_STAMP = r"\d{1,4}[/.:-]\d[\d/.:, -]{4,22}(?:[ap]\.? ?m\.?)?[\d/., -]{0,12}"
_CHAT = re.compile(rf"^ *(?:\[{_STAMP}\]|{_STAMP} -) [^:\t]{{1,60}}:", re.IGNORECASE)
_LONG_GAP = re.compile(r" {9,}")
_KEYCAPS = re.compile(r"(?:[\d#*]\u20e3){1,3}")
_EMOJI = re.compile(
    r"(?:[\u2022\u2023\u2043\u2190-\u21ff\u2300-\u23ff\u2460-\u27bf\u2900-\u297f\u2b00-\u2bff"
    r"\U0001f000-\U0001faff\U000e0020-\U000e007f]\u200d?)+"
)
_EMPHASIS = re.compile(r"[*~]|```|(?<![^\W_])_|_(?![^\W_])")
_CONTACT = re.compile(
    r"(?:\b(?:tel|tlf|tfno)[.: ]{0,3})?(?<!\w)(?:\+\d(?:[ .-]?\d){8,13}|\d\d(?:[ .-]?\d){7,12})(?!\d)"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}\.[\w.]{1,64}",
    re.IGNORECASE,
)
_TEAM = r"(?:pareja|equipo|bikotea?|taldea?|[eé]quipe|paire?|team|couple)"
_NUMBER = r"(?:n\.?[º°o]\.? *|# *)?\d{1,3}(?!\d|[:/.]\d)(?:\.?[ºª°]|(?:st|nd|rd|th|er|[eè]?re|[eè]me)\b)?"
_END = r"(?: *[-–—.):\]]+| +|$)"
_MARKER = re.compile(
    rf"[-–—·>+= ]*(?:{_TEAM} *(?:{_NUMBER}{_END}|[a-z]? *[:)]|[a-z] +[-–—])"
    rf"|[(\[]?{_NUMBER}(?:(?:{_END}|(?<=[ºª°])) *(?:{_TEAM}\b{_END})?)|[a-z]\)"
    # A place in the draw, as in “B2 Ana y Luis”.
    r"|(?-i:[A-H]\d\d?[.):]? (?=[A-ZÁÉÍÓÚ][a-zñáéíóú]{2})))?",
    re.IGNORECASE,
)
_LAST_WORD = re.compile(r"(?<!\w)[(\[]?(\w{2,12})[)\]]?$")
_SIGNS = str.maketrans({"➕": "+", "➖": " - ", "🔟": "10. "})
_EDGES = " ,;-–—/&+|·"
#: Struck through or crossed out: perhaps they have withdrawn.
_CROSSED = re.compile(r"~[^~]+~|[❌❎🚫]")


def plain(line: str) -> str:
    """Keeps tabs, and runs of spaces, since both may part names."""
    line = re.sub(r"[^\S\t]", " ", _INVISIBLE.sub("", line))
    return _CHAT.sub("", _LONG_GAP.sub(" " * 8, unicodedata.normalize("NFC", line)))


def is_crossed_out(line: str) -> bool:
    return bool(_CROSSED.search(line))


def is_marked(line: str) -> bool:
    """Whether it is numbered or bulleted. Emoji and bold are as usual on a title."""
    return bool(re.match(r" *(?:[•‣◦▪]|\* )", line) or _unmarked(text := _unadorned(line)) != text)


def own_number(line: str) -> str:
    """The one that the list gives it, if any."""
    marker = _MARKER.match(_unadorned(line))
    return found[0] if marker and (found := re.search(r"\d+", marker[0])) else ""


def bare(cell: str) -> str:
    """Empty for a cell with no name in it: a number, a phone, a tick."""
    text = _CONTACT.sub("", _unmarked(_unadorned(cell)))
    text = re.sub(r"\( *\)", "", text).strip(_EDGES)
    if (last := _LAST_WORD.search(text)) and PAID.intersection(words_in(last[1])):
        # “No pagado” must not leave its first word on a name.
        rest = text[: last.start()].strip(_EDGES)
        text = text if ANSWERS.intersection(words_in(rest)[-1:]) else rest
    words = words_in(text)
    return "" if not words or (ANSWERS.issuperset(words) and not re.search(r"[^\W\d]\d", text)) else text


def _unadorned(text: str) -> str:
    text = _EMOJI.sub("  ", _KEYCAPS.sub(_as_digits, text.translate(_SIGNS)))
    return _LONG_GAP.sub(" " * 8, _EMPHASIS.sub("", text)).strip()


def _as_digits(keycaps: re.Match[str]) -> str:
    return f"{digits}. " if (digits := re.sub(r"\D", "", keycaps[0])) else "- "


def _unmarked(text: str) -> str:
    return _MARKER.sub("", text, count=1)
