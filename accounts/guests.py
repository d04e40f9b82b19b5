"""Guest identity: a player is made at the first action and kept by the session cookie."""

from collections.abc import Callable
from contextlib import suppress

from django.contrib.auth import login
from django.db import OperationalError
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player

View = Callable[[HttpRequest], HttpResponse]

#: Sent with the `request`, before a player is made for it. A receiver may raise to prevent that.
guest_arriving = Signal()


def known_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def acting_player(request: HttpRequest) -> Player:
    """The visitor's player, created now if need be. Only for a POST: looking creates nothing."""
    player = known_player(request)
    if player is None:
        guest_arriving.send(Player, request=request)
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
        player = known_player(request) if request.session.accessed else None
        if player and request.session.get("renewed") != today:
            # If the database takes no writes, the answer stands, and a later request renews.
            with suppress(OperationalError):
                if player.seen_at.date().isoformat() != today:
                    Player.objects.filter(pk=player.pk).update(seen_at=timezone.now())
                request.session["renewed"] = today
        return response

    return middleware
