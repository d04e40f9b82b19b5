"""Tags that every template has."""

import re
from functools import cache

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.cards import NUMBER, Card
from games.table import words
from games.table.decks import is_french
from games.table.region import render, render_around
from games.table.wording import current_language

register = template.Library()

#: "Jon (2)" or "Guest 17".
_NUMBERED = re.compile(r"(.+)(\s\(?\d{1,3}\)?)")


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, css: str = "", number: int | None = None) -> SafeString:
    """A region's element: filled on a page's first load, and otherwise left for the socket to fill."""
    name = name if number is None else f"{name}-{number}"
    regions = context["regions"]
    if name not in regions:
        return format_html('<div id="{}" class="{}"></div>', name, css)
    made = render(regions[name])
    html = render_around(regions[name], regions) if made.holds_regions else made.html
    return format_html('<div id="{}" class="{}" data-digest="{}">{}</div>', name, css, made.digest, html)


class _Fixed(template.Node):
    def __init__(self, content: template.NodeList, values: list[FilterExpression]) -> None:
        self.nodelist, self._values = content, values
        self._rendered: dict[tuple[object, ...], SafeString] = {}

    def render(self, context: template.Context) -> SafeString:
        key = (current_language(), is_french(), *(str(one.resolve(context)) for one in self._values))
        if key not in self._rendered:
            self._rendered[key] = self.nodelist.render(context)
        return self._rendered[key]


@register.tag
def fixed(parser: Parser, token: Token) -> _Fixed:
    """`{% fixed a b %}…{% endfixed %}` is rendered once for each language, deck and value of `a` and `b`.

    It is kept for good, so it must show nothing else of the visitor's, and the values must be few.
    """
    content = parser.parse(["endfixed"])
    parser.delete_first_token()
    return _Fixed(content, [parser.compile_filter(one) for one in token.split_contents()[1:]])


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag
@cache
def drawn_face(face: int) -> SafeString:
    """Each page that arrives needs eight, and they are slow to draw."""
    return render_to_string("accounts/_face.html", {"face": face})


@register.filter
def card_classes(card: Card) -> str:
    """Places the card in the deck's sprite sheet."""
    return f"card n{NUMBER[card]} s{card[-1]}"


@register.filter
def keeping_number(name: str) -> str:
    """For a name that may be cut short. Its number stays, since that is what tells people apart."""
    parts = _NUMBERED.fullmatch(name)
    return format_html("<span>{}</span>{}", *parts.groups()) if parts else name


register.filter("card_name", words.card_name)
