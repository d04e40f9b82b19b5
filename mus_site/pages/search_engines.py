from typing import Any

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.views.decorators.http import require_safe


class PublicPages(Sitemap):  # type: ignore[type-arg]
    """Every public page that takes no argument, in each language."""

    i18n = True
    alternates = True

    def __init__(self, pages: list[URLPattern]) -> None:
        self._names = [page.name for page in pages if page.name and not page.pattern.converters]

    def items(self) -> list[str]:
        return self._names

    def location(self, item: Any) -> str:
        return reverse(f"localized:{item}")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Nothing is barred: private pages say `noindex`, and chat apps must fetch a room's preview."""
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse(f"User-agent: *\nAllow: /\n\nSitemap: {sitemap}\n", content_type="text/plain")
