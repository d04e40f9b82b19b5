"""What a visitor is told when a request cannot be read, or fails on the server."""

import sys
from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from rooms.common import full_disk
from rooms.tournaments.views import pasted_list


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a form that is too large before any view has seen it."""
    if isinstance(exception, RequestDataTooBig) and (page := pasted_list.refuse_unread(request)):
        return page
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the exception. htmx shows plain text as a toast."""
    if not full_disk.caused(sys.exception()):
        return defaults.server_error(request)
    if "HX-Request" in request.headers:
        body, kind = str(full_disk.NOT_SAVED), "text/plain"
    else:
        body, kind = render_to_string("507.html"), "text/html"
    return HttpResponse(body, f"{kind}; charset=utf-8", status=HTTPStatus.INSUFFICIENT_STORAGE)
