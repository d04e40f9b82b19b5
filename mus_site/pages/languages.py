"""The browser's language is the default. Choosing another, or opening an address in it, is remembered."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.urls import is_valid_path
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts import dates
from mus_site.operating import operator_cookie

#: For the other languages of Spain, the one of ours that their speakers also read. Occitan is mostly
#: spoken in France, so only its Aranese is here.
_NEAREST = {
    **dict.fromkeys(("ca", "gl", "ast", "an", "ext", "fax", "oc-es", "oc-aranes"), "es"),
    "ca-fr": "fr",
}


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """A browser that asks for Catalan is taken to ask for Spanish."""
        asked = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        # They come best first, and a weight of 0 means "not this one".
        request.META["HTTP_ACCEPT_LANGUAGE"] = ",".join(_nearest(tag) for tag, weight in asked if weight)
        super().process_request(request)
        if request.path_info.startswith(operator_cookie.PATH):
            # Our half of those pages is in English alone.
            translation.activate("en")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """After /eu/, the table and every other plain address are in Basque too."""
        language = translation.get_language_from_path(request.path_info)
        if language and response.status_code == 200:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return super().process_response(request, response)


def _nearest(tag: str) -> str:
    parts = tag.split("-")
    return _NEAREST.get("-".join(parts[:2])) or _NEAREST.get(parts[0], tag)


def context(request: HttpRequest) -> dict[str, Any]:
    """`languages` has each code with its own name. On a public page, `public_path` is its plain address."""
    prefix = translation.get_language_from_path(request.path_info)
    path = request.path.removeprefix(f"/{prefix}") if prefix else request.path
    is_public = is_valid_path(f"/{translation.get_language()}{path}")
    return {
        "languages": settings.LANGUAGES,
        "public_path": path if is_public else "",
        "date_locale": dates.script_locale(),
    }
