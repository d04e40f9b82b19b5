"""Turns whatever a view refuses into a page that gives the reason."""

import logging

from django.apps import apps
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.privacy import keep_private
from games.engine.record import UnknownRulesError
from games.runtime.workers import BusyError
from rooms.common.guest_limit import TooManyVisitorsError
from rooms.common.refusals import BUSY, NEWER_VERSION, TOO_FAST, RefusedError

logger = logging.getLogger(__name__)


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        htmx = getattr(request, "htmx", False)
        match error:
            case RefusedError() | BusyError() if htmx:
                # A page that was only updating itself is reloaded, and gets the reason then.
                return keep_private(HttpResponseClientRefresh())
            case RefusedError():
                return refusal_page(request, error, _app_of(request))
            case BusyError():
                return refusal_page(request, RefusedError(BUSY), _app_of(request))
            case TooManyVisitorsError() if htmx:
                return HttpResponse(str(TOO_FAST), "text/plain; charset=utf-8", status=TOO_FAST.status)
            case TooManyVisitorsError():
                return refusal_page(request, RefusedError(TOO_FAST))
            case UnknownRulesError():
                # After a return to an older release, this is what the newer one stored.
                logger.warning("Refused stored play: %s", error)
                return refusal_page(request, RefusedError(NEWER_VERSION))
        return None


def refusal_page(
    request: HttpRequest, refusal: RefusedError, app: str = "rooms", **context: object
) -> HttpResponse:
    """Shows a refusal in the app's `refused.html`, or else the rooms', out of caches and search engines."""
    templates = [f"{app}/refused.html", "rooms/refused.html"]
    response = render(request, templates, {"message": refusal.message, **context}, status=refusal.status)
    return keep_private(response)


def _app_of(request: HttpRequest) -> str:
    app = request.resolver_match and apps.get_containing_app_config(request.resolver_match.func.__module__)
    return app.label if app else "rooms"
