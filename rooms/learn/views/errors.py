"""How a learning page turns a request down."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh
from limits import RateLimitItem

from games.runtime.workers import BusyError
from rooms import limits, refusals


class UnavailableError(Exception):
    def __init__(self, message: object, status: int = 404) -> None:
        super().__init__(str(message))
        self.status = status


def explains_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except BusyError:
            message, status = _("The server is busy. Try again in a moment."), 503
        except UnavailableError as refusal:
            message, status = str(refusal), refusal.status
        if getattr(request, "htmx", False):
            return HttpResponseClientRefresh()
        return render(request, "learn/unavailable.html", {"message": message}, status=status)

    return explained


def spend(limit: RateLimitItem, who: object) -> None:
    if not limits.spend(limit, who):
        raise UnavailableError(refusals.TOO_FAST, 429)


def whole_number(text: str, below: int) -> int:
    """A number from an address or a form."""
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and int(text) < below):
        message = _("“%(text)s” should be a number from 0 to %(highest)s.")
        raise UnavailableError(message % {"text": text[:20], "highest": below - 1}, 400)
    return int(text)
