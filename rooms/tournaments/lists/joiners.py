"""Splits the text of one cell into two names."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rooms.tournaments.lists.given_names import is_a_person

_WORDS = r"y|eta|['’]?ta|et|and|con|avec|with"
# In the order in which they are trusted, when the list itself prefers none.
_JOINER = re.compile(
    r"(?P<sign>(?<= )[cw]/|[&+/\\]+)"
    # Before another joiner, or last on the line, a lone E is an initial. So is a last Y.
    rf"|(?<= )(?P<word>(?!(?-i:Y)$)(?:{_WORDS})(?=[ /]|$)|e(?= +(?!(?:{_WORDS}) )\w))"
    r"|(?P<dash>[–—−]+|(?<= )[-·]+|-+(?= )|--+)|(?P<comma>[,;|])|(?P<colon>:)",
    re.IGNORECASE,
)
# These are inside names too, so they join only where nothing else does.
_WEAK = re.compile(r"(?P<gap>  +)"), re.compile(r"(?P<hyphen>[-‐‑])")
_ASIDE = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_SURNAMES_FIRST = ("comma", "sign", "comma"), ("comma", "word", "comma"), ("comma", "dash", "comma")

#: The kinds of joiner in a text, in order.
Shape = tuple[str, ...]


class Guess(NamedTuple):
    names: tuple[str, ...]
    sure: bool = True


def shape_of(text: str) -> Shape:
    return _kinds(_joiners(without_asides(text)))


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text).strip() or text


def is_joined(text: str) -> bool:
    return not {"sign", "word", "dash"}.isdisjoint(shape_of(text))


def is_joiner(text: str) -> bool:
    return bool(re.fullmatch(rf"{_WORDS}|e", text, re.IGNORECASE))


def has_surnames_first(text: str) -> bool:
    """As in “García, Ana / López, Jon”, whose commas part no cells."""
    return text.count(", ") == 2 and '"' not in text and shape_of(text) in _SURNAMES_FIRST


def usual_shape(texts: Iterable[str]) -> Shape:
    """That of most of the list, if there is one."""
    shapes = Counter(map(shape_of, texts))
    return next((shape for shape, count in shapes.items() if count > max(1, shapes.total() / 2)), ())


def pieces(text: str) -> list[str]:
    return [piece for part in _JOINER.sub("\n", text).split("\n") if (piece := part.strip())]


def split(text: str, usual: Shape) -> Guess:
    whole, text = text, without_asides(text)
    joiners = _joiners(text)
    shape = _kinds(joiners)
    if not joiners or (shape[0] == "hyphen" and usual != ("hyphen",)):
        return Guess((whole,))
    kind = next(kind for kind in (*usual[: len(usual) == 1], *_JOINER.groupindex, *shape) if kind in shape)
    alike = [joiner for joiner in joiners if joiner.lastgroup == kind]
    if kind == "word" and (parted := beside_joined_surnames(text)):
        return Guess(parted, sure=False)
    joiner = max(alike, key=lambda gap: len(gap[0])) if kind == "gap" else alike[(len(alike) - 1) // 2]
    left, right = text[: joiner.start()].strip(), text[joiner.end() :].strip()
    if shape in _SURNAMES_FIRST and kind != "comma":
        sure = shape == usual
    elif len(shape) == 1:
        sure = _is_plain(joiner, left, right, usual)
    else:
        # A label on most lines is the team's name, or its town.
        labelled = shape[0] == "colon" or (kind in ("word", "sign") and "dash" in shape)
        sure = shape == usual and len(shape) == 2 and labelled and kind != "colon"
        if kind == "word" or "word" not in shape:
            left, right = "".join(pieces(left)[-1:]), "".join(pieces(right)[:1])
    return Guess(tuple(filter(None, (left, right))), sure and whole == text)


def beside_joined_surnames(text: str) -> tuple[str, ...]:
    """As in “José Ortega y Gasset - Ana Ruiz”, whose dash parts two people and whose “y” does not."""
    others = [one for one in _joiners(text) if one[0] != "y"]
    if len(others) != 1:
        return ()
    names = text[: others[0].start()].strip(), text[others[0].end() :].strip()
    joined = [name.split(" y ", 1) for name in names if " y " in name]
    are_surnames = all(" " in first and " " not in last and not is_a_person(last) for first, last in joined)
    return names if joined and are_surnames and all(map(is_a_person, names)) else ()


def _joiners(text: str) -> list[re.Match[str]]:
    return next((found for pattern in (_JOINER, *_WEAK) if (found := list(pattern.finditer(text)))), [])


def _kinds(joiners: list[re.Match[str]]) -> Shape:
    return tuple(str(joiner.lastgroup) for joiner in joiners)


def _is_plain(joiner: re.Match[str], left: str, right: str, usual: Shape) -> bool:
    """Whether a line's only joiner can be nothing else."""
    if joiner.lastgroup in ("gap", "hyphen", "colon"):
        return usual == (joiner.lastgroup,) and joiner.lastgroup != "colon"
    if joiner[0] == "E" and not right.isupper():
        # “Ana E Ruiz” has an initial; “Ana E Iker” has the conjunction.
        return right.lower().startswith(("i", "í", "hi"))
    # “José Ortega y Gasset”, in a list that joins its pairs otherwise.
    return not (joiner[0] in ("y", "Y") and " " in left and " " not in right and usual not in ((), ("word",)))
