"""What a visitor is told when a request cannot be read, or fails on the server."""

import sqlite3
import sys
from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from games.runtime.worker_views import BUSY
from rooms.common import full_disk
from rooms.tournaments.views import pasted_list


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a form that is too large before any view has seen it."""
    if isinstance(exception, RequestDataTooBig) and (page := pasted_list.refuse_unread(request)):
        return page
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the exception. htmx shows plain text as a toast."""
    if full_disk.caused(error := sys.exception()):
        return _explained(request, HTTPStatus.INSUFFICIENT_STORAGE, str(full_disk.NOT_SAVED))
    if _waited_too_long(error):
        return _explained(request, HTTPStatus.SERVICE_UNAVAILABLE, str(BUSY))
    return defaults.server_error(request)


def _waited_too_long(error: BaseException | None) -> bool:
    """For SQLite's write lock, or for one of the connections to PostgreSQL, whose driver is optional."""
    return error is not None and (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        or type(error).__name__ == "PoolTimeout"
        or _waited_too_long(error.__context__)
    )


def _explained(request: HttpRequest, status: HTTPStatus, words: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(words, "text/plain; charset=utf-8", status=status)
    return HttpResponse(render_to_string(f"{status.value}.html"), status=status)
