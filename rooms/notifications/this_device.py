"""The cookie by which a browser is known as one of a player's devices."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rooms.notifications.models import Device

COOKIE = "mus_device"


def token_of(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    return token if token.isprintable() else ""


def remember(response: HttpResponse, device: Device) -> None:
    response.set_cookie(
        COOKIE,
        device.token,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def sign_out_the_others(request: HttpRequest, player_id: int) -> None:
    Device.objects.filter(subscriber__player=player_id).exclude(token=token_of(request)).delete()


def forget_earlier_player(request: HttpRequest, player_id: int) -> None:
    """A browser that is now this player's hears no more of whoever had it before."""
    if token := token_of(request):
        Device.objects.filter(token=token).exclude(subscriber__player=player_id).delete()
