"""A region is a part of the page that is swapped whole. It is a value, so equal ones share one rendering."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar
from zlib import crc32

from django.conf import settings
from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct

from games.table.decks import is_french
from games.table.wording import current_language

# Not `\s`, which would take no-break spaces too.
_SPACING = re.compile(r"[ \n]{2,}|\n")


class Region(Struct, frozen=True):
    """Holds data, not translated text. Its template knows it as `it`, and words come from properties."""

    template: ClassVar[str] = ""

    def markup(self, inner: "Mapping[str, Region]") -> str:
        """A region that changes with most calls may do without a template, which is slow to start."""
        if not self.template:
            return ""
        # The table's numbers are small and whole, so localizing them would cost time and change nothing.
        context = Context({"it": self, "regions": inner}, use_l10n=False)
        return Engine.get_default().get_template(self.template).render(context)


#: What a page shows, by element id.
Regions = dict[str, Region]
EMPTY = Region()


class Rendered(Struct, frozen=True):
    html: SafeString
    #: Lets a page that already shows this skip the swap.
    digest: str
    #: Whether it has places for other regions, which `html` leaves empty.
    holds_regions: bool


class _NoRegions(Regions):
    """Stays empty, and notes whether a template looked in it."""

    was_asked = False

    def __contains__(self, name: object) -> bool:
        self.was_asked = True
        return False


def render(region: Region, language: str = "") -> Rendered:
    """Asking which language is active is slow, so a caller that knows may say."""
    if settings.DEBUG:
        _render.cache_clear()
    return _render(region, language or current_language(), is_french())


@lru_cache(maxsize=8192)
def _render(region: Region, language: str, french_deck: bool) -> Rendered:
    html = render_around(region, inner := _NoRegions())
    return Rendered(html, f"{crc32(html.encode()):x}", inner.was_asked)


def render_around(region: Region, inner: Mapping[str, Region]) -> SafeString:
    """The region's markup, with any of `inner` filled in where it holds them, as on a page's first load."""
    return mark_safe(_SPACING.sub(" ", region.markup(inner)).strip())
