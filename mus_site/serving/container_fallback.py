"""The table's styles for browsers without container queries, which means iOS 15.

As static files are collected, each rule that measures the stage gains a twin that does without. A twin
follows its rule, so the cascade is unchanged, and nobody has a second layout to keep in step.
"""

import re
from collections.abc import Iterator
from itertools import product

import tinycss2
from tinycss2.ast import Node

_UNSUPPORTED = "not ((container-type: size) and (width: 1cqw))"
_CONTAINER = "stage"
_WITHIN_STAGE = ':where([data-mode="table"] .stage *)'
# static/js/older-browsers.js measures the stage. Until it has, the window stands in.
_WIDTH, _HEIGHT = "var(--stage-w, 1vw)", "var(--stage-h, 1dvh)"
_UNITS = {
    "cqw": _WIDTH,
    "cqi": _WIDTH,
    "cqh": _HEIGHT,
    "cqb": _HEIGHT,
    "cqmin": f"min({_WIDTH}, {_HEIGHT})",
    "cqmax": f"max({_WIDTH}, {_HEIGHT})",
}
_LENGTH = re.compile(rf"(?<![\w-])(-?[\d.]+)({'|'.join(_UNITS)})\b")
_FEATURE = re.compile(r"\((?:(?:min|max)-(?:width|height): [\d.]+(?:rem|px)|orientation: \w+)\)")


class NoFallbackError(ValueError):
    def __init__(self, css: str) -> None:
        super().__init__(
            f"{css.strip()!r} has no fallback for iOS 15. Query the container {_CONTAINER!r}, "
            "by orientation or by min- and max- sizes in rem or px, joined by `and` or `or`."
        )


def with_fallbacks(css: str) -> str:
    written = []
    for rule in tinycss2.parse_stylesheet(css):
        written.append(text := rule.serialize())
        if rule.type != "comment" and (_LENGTH.search(text) or "@container" in text):
            written.append(f"\n@supports {_UNSUPPORTED} {{ {_twin(rule, queried=False)} }}")
    return "".join(written)


def _twin(rule: Node, *, queried: bool) -> str:
    head, body = tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content)
    if rule.type == "qualified-rule":
        head = ", ".join(map(_kept_to_stage, _split(rule.prelude, ","))) if queried else head
    elif rule.at_keyword == "container":
        head, body = f"@media {_media_query(rule.prelude)}", _twins(rule.content, queried=True)
    elif rule.at_keyword == "keyframes":
        head = f"@keyframes{head}"
    else:
        head, body = f"@{rule.at_keyword}{head}", _twins(rule.content, queried=queried)
    body = _LENGTH.sub(lambda length: f"calc({length[1]} * {_UNITS[length[2]]})", body)
    return f"{head.strip()} {{{body}}}"


def _twins(block: list[Node], *, queried: bool) -> str:
    rules = tinycss2.parse_rule_list(block, skip_comments=True, skip_whitespace=True)
    return " ".join(_twin(rule, queried=queried) for rule in rules)


def _kept_to_stage(selector: list[Node]) -> str:
    """A media query would also reach the lobby, which shares some classes. `:where` adds no specificity."""
    subject, colons, pseudo_element = tinycss2.serialize(selector).strip().partition("::")
    return f"{subject}{_WITHIN_STAGE}{colons}{pseudo_element}"


def _media_query(prelude: list[Node]) -> str:
    alternatives = []
    for query in _split(prelude, ","):
        condition = [part for part in query if not _is(part, _CONTAINER)]
        alternatives += [" and ".join(features) for features in _alternatives(condition)]
    # No medium has this name. By it the script finds the queries that it must answer for the stage.
    return ", ".join([*alternatives, _CONTAINER])


def _alternatives(condition: list[Node]) -> list[list[str]]:
    """The sets of features of which one must hold: iOS 15 has neither `or` nor nested brackets."""
    return [
        [feature for features in combination for feature in features]
        for alternative in _split(condition, "or")
        for combination in product(*map(_bracketed, _split(alternative, "and")))
    ]


def _bracketed(term: list[Node]) -> list[list[str]]:
    text = tinycss2.serialize(term).strip()
    if _FEATURE.fullmatch(text):
        return [[text]]
    match [part for part in term if part.type != "whitespace"]:
        case [block] if block.type == "() block":
            return _alternatives(block.content)
    raise NoFallbackError(text)


def _split(parts: list[Node], separator: str) -> Iterator[list[Node]]:
    start = 0
    for index, part in enumerate(parts):
        if _is(part, separator):
            yield parts[start:index]
            start = index + 1
    yield parts[start:]


def _is(part: Node, word: str) -> bool:
    return part.type in ("ident", "literal") and part.value == word
