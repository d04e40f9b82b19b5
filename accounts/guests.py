"""Guest identity: a player is made at the first action and kept by the session cookie."""

from collections.abc import Callable

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player

View = Callable[[HttpRequest], HttpResponse]


def known_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def acting_player(request: HttpRequest) -> Player:
    """The visitor's player, created now if need be. Only for a POST: looking creates nothing."""
    player = known_player(request)
    if player is None:
        player = Player.objects.create_guest()
        csrf_secret = request.META.get("CSRF_COOKIE")
        login(request, player)
        # Logging in rotates the CSRF token, which would break the forms of the page that is still open.
        if csrf_secret:
            request.META["CSRF_COOKIE"] = csrf_secret
    return player


def renew_identity(get_response: View) -> View:
    """Middleware that restarts the cookie's lifetime, at most once a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        today = timezone.now().date().isoformat()
        if request.session.accessed and known_player(request) and request.session.get("renewed") != today:
            request.session["renewed"] = today
        return response

    return middleware
