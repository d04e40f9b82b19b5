"""What lets the site be installed on a phone: its manifest, its service worker and an offline page."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

_ICONS = (
    ("icon-192.png", 192, "any"),
    ("icon-512.png", 512, "any"),
    ("icon-maskable-512.png", 512, "maskable"),
)


def release() -> str:
    """Changes whenever any style, script or picture does."""
    return str(getattr(staticfiles_storage, "manifest_hash", ""))


@require_safe
@never_cache
def current_release(request: HttpRequest) -> HttpResponse:
    return HttpResponse(release(), content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/{name}"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size, purpose in _ICONS
    ]
    description = {
        "id": "/",
        "name": "Mus",
        "short_name": "Mus",
        "description": _("Play Mus against the computer or with friends. Free, with no sign-up."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#17503a",
        "theme_color": "#2f1b0d",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    return render(request, "site/service-worker.js", {"release": release()}, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "site/offline.html")
