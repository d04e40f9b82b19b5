"""English dates and times, in the order and on the clock of the browser's region.

Django's named formats read this through mus_site/formats/, so `|date` and `|time` need nothing more.
"""

import re
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header
from msgspec import Struct

from accounts.guests import View


class Style(Struct, frozen=True):
    """Patterns for Django's `date` filter, and the `locale` that makes a script write the like."""

    locale: str
    day: str
    date: str
    short_date: str
    time: str


_BRITISH = Style("en-GB", "j F", "j F Y", "d/m/Y", "H:i")
_AMERICAN = Style("en-US", "F j", "F j, Y", "m/d/Y", "g:i\N{NO-BREAK SPACE}A")
_CANADIAN = Style("en-CA", "F j", "F j, Y", "Y-m-d", "g:i\N{NO-BREAK SPACE}a")
_AUSTRALIAN = Style("en-AU", "j F", "j F Y", "d/m/Y", "g:i\N{NO-BREAK SPACE}a")
#: For any other region, or none. The month is always a word, so that nobody misreads it.
_NEUTRAL = Style("en-GB", "j F", "j F Y", "j M Y", "H:i")
_BY_REGION = {
    **dict.fromkeys(("gb", "ie"), _BRITISH),
    **dict.fromkeys(("us", "ph", "pr"), _AMERICAN),
    **dict.fromkeys(("au", "nz", "in", "pk", "sg"), _AUSTRALIAN),
    "ca": _CANADIAN,
}
_REGION = re.compile(r"-([a-z]{2}|\d{3})(?:-|$)")

_style = ContextVar("date_style", default=_NEUTRAL)


def style() -> Style:
    """The reader's. Whatever keeps a rendered date for others to read has this in its key."""
    return _style.get() if get_language() == "en" else _NEUTRAL


def script_locale() -> str:
    return style().locale if get_language() == "en" else get_language()


def follow_region(get_response: View) -> View:
    """Middleware that takes the region from the first of the browser's languages to name one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        asked = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        regions = (found[1] for tag, weight in asked if weight and (found := _REGION.search(tag)))
        token = _style.set(_BY_REGION.get(next(regions, ""), _NEUTRAL))
        try:
            response = get_response(request)
        finally:
            _style.reset(token)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware
