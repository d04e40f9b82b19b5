"""A page keeps itself up to date by asking, every few seconds, with the revision that it shows."""

from collections.abc import Callable
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh


def answer(
    request: HttpRequest, revision: object, update: Callable[[], HttpResponse] = HttpResponseClientRefresh
) -> HttpResponse:
    """Nothing, while the page has this revision. Otherwise `update`, which by default reloads it."""
    return HttpResponse(status=204) if has(request, revision) else update()


def has(request: HttpRequest, revision: object, part: str = "revision") -> bool:
    """Whether the page that asks shows this revision, of itself or of one part."""
    return request.GET.get(part) == str(revision)


def digest(shown: object) -> str:
    """A revision for what keeps no count of its changes."""
    return f"{crc32(repr(shown).encode()):x}"
