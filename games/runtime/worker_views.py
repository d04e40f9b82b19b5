"""Heavy pages are answered by a worker's process, from the session to the compression.

The tables' process only passes the bytes on. Workers import this module before they have Django's apps.
"""

import asyncio
from collections.abc import Callable, Mapping
from functools import cache, wraps
from io import BytesIO
from math import inf
from time import monotonic
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.runtime.workers import BusyError, Worker

View = Callable[..., HttpResponse]

BUSY = _("The server is busy. Try again in a moment.")

_DEADLINE = "mus.deadline"
_SCOPE = ("type", "method", "scheme", "path", "root_path", "query_string", "headers", "client", "server")


def _busy_page(request: HttpRequest) -> HttpResponse:
    return render(request, "refused.html", {"message": BUSY}, status=503)


def is_too_late(request: HttpRequest) -> bool:
    """Whether the visitor is told that the server is busy. A worker may still get to their request."""
    return bool(monotonic() > request.META.get(_DEADLINE, inf))


def run_in_worker(worker: Worker, busy: View = _busy_page) -> Callable[[View], View]:
    """Has `worker` answer a view's requests, and `busy` those that it has no room or time for.

    Without Redis, such a view cannot announce a change to a room, and its rates are counted in that worker.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def marked(request: HttpRequest, **arguments: Any) -> HttpResponse:
            return busy(request) if is_too_late(request) else view(request, **arguments)

        marked.worker = worker  # type: ignore[attr-defined]
        return marked

    return decorate


def worker_for(path: str) -> Worker | None:
    if path.startswith(settings.STATIC_URL):
        return None
    try:
        with translation.override(translation.get_language_from_path(path) or settings.LANGUAGE_CODE):
            return getattr(resolve(path).func, "worker", None)
    except Resolver404:
        return None


class Handler(ASGIHandler):
    def create_request(self, scope: Any, body_file: Any) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):
            # Django reads this header before any middleware, and takes its charset on trust.
            return None, HttpResponseBadRequest("The Content-Type cannot be read.\n", "text/plain")

    async def run_get_response(self, request: Any) -> HttpResponseBase:
        if worker := worker_for(request.path_info):
            scope = {key: request.scope[key] for key in _SCOPE if key in request.scope}
            try:
                return await worker.ask(_answer, scope, request.body, worker.deadline())
            except RequestDataTooBig:
                return HttpResponse("The request is too large.\n", "text/plain", status=413)
            except BusyError:
                request.META[_DEADLINE] = -inf
        return await super().run_get_response(request)

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        """Daphne never makes a sender wait, so a long download would keep the event loop to itself."""

        async def politely(message: Mapping[str, Any]) -> None:
            await send(message)
            if message.get("more_body"):
                await asyncio.sleep(0)

        await super().send_response(response, politely)


def _answer(scope: dict[str, Any], body: bytes, deadline: float) -> HttpResponseBase:
    signals.request_started.send(sender=Handler, scope=scope)
    request = ASGIRequest(scope, BytesIO(body))
    request.META[_DEADLINE] = deadline
    response = handler().get_response(request)
    # It ends the request here, database connection included, and leaves a response that can be pickled.
    response.close()
    return response


@cache
def handler() -> BaseHandler:
    made = BaseHandler()
    made.load_middleware()
    return made
