from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers


def keep_private(response: HttpResponse) -> HttpResponse:
    """Keeps an answer out of caches and search engines."""
    response["X-Robots-Tag"] = "noindex"
    add_never_cache_headers(response)
    return response


def private_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def unlisted(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return keep_private(view(request, **arguments))

    return unlisted
