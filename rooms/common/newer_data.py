"""After a return to an older release, what the newer one stored is refused in words."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.engine.record import UnknownRulesError
from rooms import refusals

logger = logging.getLogger(__name__)


class ExplainUnknownRules(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UnknownRulesError):
            return None
        logger.warning("Refused stored play: %s", error)
        return render(request, "rooms/refused.html", {"message": refusals.NEWER_VERSION}, status=409)
