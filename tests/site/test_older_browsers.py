"""Styles and scripts keep to what iOS 15 has. The lists follow MDN's browser-compat-data."""

import re
from pathlib import Path

import pytest

from mus_site.serving.container_fallback import NoFallbackError, with_fallbacks

STATIC = Path(__file__).parents[2] / "static"
WITHIN = ':where([data-mode="table"] .stage *)'
#: Each would cost iOS 15 a whole declaration or rule.
TOO_NEW_IN_STYLES = {
    "a line's style, colour or thickness in text-decoration": r"text-decoration: *[^ ;}]+ +[^ ;}!]",
    "a range or `or` in a media query": r"@media[^{]*(?:[<>=]|\bor\b)",
    "a container other than the stage": r"container(?:-type|-name)?:(?! stage / size)",
    "nesting": r"&",
    "a colour function": r"\b(?:color-mix|light-dark)\(|\(from ",
    "a unit of lines": r"\d(?:lh|rlh|cap)\b",
    "a mathematical function": r"\b(?:round|mod|rem|pow|sqrt)\(",
    "a layout": r"subgrid|overflow(?:-[xy])?: clip|anchor-name",
    "a flex basis from the content": r"flex(?:-basis)?:[^;}]*\b(?:min-|max-|fit-)?content\b",
    "an at-rule": r"@(?:property|scope|starting-style)",
    "a selector": r":(?:popover-open|user-invalid|dir\(|open\b)",
    "a property without its prefix": r"(?m)^(?!.*-webkit-).*\b(?:hyphens|backdrop-filter):",
}
TOO_NEW_IN_SCRIPTS = {
    "a method": r"\.(?:toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|checkVisibility"
    r"|showPopover|startViewTransition|union|intersection|difference|canParse)\(",
    "a global": r"\b(?:AbortSignal\.(?:timeout|any)|requestIdleCallback|OffscreenCanvas)\b",
    "an unguarded part of navigator": r"navigator\.(?:userActivation|wakeLock|audioSession)\.",
    "a look-behind": r"\(\?<[=!]",
    "a static block": r"\bstatic \{",
}


def twin_of(css):
    written = with_fallbacks(css)
    assert written.startswith(css)
    return written.split("(width: 1cqw)) { ", 1)[1].removesuffix(" }")


@pytest.mark.parametrize(("files", "too_new"), [("*.css", TOO_NEW_IN_STYLES), ("*.js", TOO_NEW_IN_SCRIPTS)])
def test_nothing_is_newer_than_ios_15(files, too_new):
    sources = {path.name: re.sub(r"(?s)/\*.*?\*/", "", path.read_text()) for path in STATIC.rglob(files)}
    assert len(sources) > 10
    found = [
        (name, what) for name, text in sources.items() for what, by in too_new.items() if re.search(by, text)
    ]
    assert found == []


def test_a_length_on_the_stage_gains_a_twin_and_other_rules_stay_as_they_are():
    assert twin_of(".a { margin: -1.5cqw min(7cqh, 2px); }") == (
        ".a { margin: calc(-1.5 * var(--stage-w, 1vw)) min(calc(7 * var(--stage-h, 1dvh)), 2px); }"
    )
    plain = (
        '/* 1cqw */\n.a { width: 1vw; background: url("../img/a.svg"); }\n@media print { .b { top: 0; } }\n'
    )
    assert with_fallbacks(plain) == plain


@pytest.mark.parametrize(
    ("condition", "media"),
    [
        ("(min-width: 1rem) and (orientation: portrait)", "(min-width: 1rem) and (orientation: portrait)"),
        ("(max-width: 1rem), (max-height: 2rem)", "(max-width: 1rem), (max-height: 2rem)"),
        (
            "((max-width: 1rem) or (max-height: 2rem)) and (min-width: 3px)",
            "(max-width: 1rem) and (min-width: 3px), (max-height: 2rem) and (min-width: 3px)",
        ),
    ],
)
def test_a_query_becomes_a_media_query_that_reaches_only_the_stage(condition, media):
    assert twin_of(f"@container stage {condition} {{ :is(.a, .b) p, .c::after {{ top: 0; }} }}") == (
        f"@media {media}, stage {{:is(.a, .b) p{WITHIN}, .c{WITHIN}::after {{ top: 0; }}}}"
    )


@pytest.mark.parametrize("query", ["seat (min-width: 1rem)", "stage (width < 1rem)", "stage style(--a: 1)"])
def test_a_query_that_can_have_no_twin_is_refused(query):
    with pytest.raises(NoFallbackError, match="no fallback for iOS 15"):
        with_fallbacks(f"@container {query} {{ .a {{ top: 0; }} }}")
