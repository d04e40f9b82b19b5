"""The limit on new players, which any form can make."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from limits import RateLimitItemPerMinute

from accounts.guests import guest_arriving
from rooms.common import rates

#: For one address, which a whole bar may share.
NEW_VISITORS = RateLimitItemPerMinute(1200, 10, namespace="new-visitors")


class TooManyVisitorsError(Exception):
    """Not a `RefusedError`, so that no form shows it as a fault in what was typed."""


@receiver(guest_arriving)
def count_visitor(request: HttpRequest, **_: Any) -> None:
    if not rates.spend(NEW_VISITORS, request):
        raise TooManyVisitorsError
