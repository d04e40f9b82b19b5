"""The browser's language is the default. Choosing another, or opening an address in it, is remembered."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils import translation

from accounts.guests import View


def remember_language(get_response: View) -> View:
    """Middleware: after /eu/, the table and every other plain address are in Basque too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        language = translation.get_language_from_path(request.path_info)
        if language and response.status_code == 200:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware


def context(request: HttpRequest) -> dict[str, Any]:
    """`languages` has each code with its own name. On a public page, `public_path` is its plain address."""
    prefix = translation.get_language_from_path(request.path_info)
    path = request.path.removeprefix(f"/{prefix}") if prefix else request.path
    is_public = is_valid_path(f"/{translation.get_language()}{path}")
    return {"languages": settings.LANGUAGES, "public_path": path if is_public else ""}
