"""Turns a view's refusals into a page that gives the reason."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from rooms.refusals import RoomRefusedError

View = Callable[..., HttpResponse]
Explanation = Callable[[HttpRequest, RoomRefusedError], HttpResponse]


def explaining(view: View, explanation: Explanation) -> View:
    """A page that was only updating itself is reloaded, and gets the reason then."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except RoomRefusedError as refusal:
            if getattr(request, "htmx", False):
                return HttpResponseClientRefresh()
            return explanation(request, refusal)

    return explained
