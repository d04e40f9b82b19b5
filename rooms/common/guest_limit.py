"""The limit on new players, which any form can make."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from limits import RateLimitItemPerMinute

from accounts.guests import guest_arriving
from rooms import limits, refusals

#: For one address, which a whole bar may share.
NEW_VISITORS = RateLimitItemPerMinute(1200, 10, namespace="new-visitors")


class TooManyVisitorsError(Exception):
    pass


@receiver(guest_arriving)
def count_visitor(request: HttpRequest, **_: Any) -> None:
    if not limits.spend(NEW_VISITORS, limits.address_of(request)):
        raise TooManyVisitorsError


class ExplainTooManyVisitors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooManyVisitorsError):
            return None
        if getattr(request, "htmx", False):
            return HttpResponse(str(refusals.TOO_FAST), "text/plain; charset=utf-8", status=429)
        return render(request, "rooms/refused.html", {"message": refusals.TOO_FAST}, status=429)
