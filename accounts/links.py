"""The private link, which signs a player in on another device.

The server keeps only the hash of its secret. A device that made the link, or used it, keeps the secret
in a cookie, and so can show the link again.
"""

import secrets
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import pairing
from accounts.models import Player

COOKIE = "mus_link"


def create(player: Player) -> str | None:
    """The new link's secret; None if the player already has a link."""
    secret = _new_secret()
    made = Player.objects.filter(pk=player.pk, link_digest=None).update(link_digest=digest_of(secret))
    return secret if made else None


@transaction.atomic
def replace(player: Player) -> str:
    """The new link's secret. The old link stops working, and so does every session of the player.

    Their passkeys and pairing code go too, since whoever had the link could have made those.
    """
    secret = _new_secret()
    player.link_digest = digest_of(secret)
    player.sign_outs += 1
    # An unusable password is random, and each session holds a hash of the one that it began with.
    player.set_unusable_password()
    player.save(update_fields=["link_digest", "sign_outs", "password"])
    player.passkeys.all().delete()
    pairing.cancel(player)
    return secret


def owner_of(secret: str) -> Player | None:
    """Never an operator, whose password a link must not bypass."""
    return Player.objects.filter(link_digest=digest_of(secret), is_staff=False, is_active=True).first()


def remember(response: HttpResponse, secret: str) -> None:
    response.set_cookie(
        COOKIE,
        secret,
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("profile"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, path=reverse("profile"), samesite="Lax")


def remembered(request: HttpRequest, player: Player) -> str | None:
    """The secret of the player's current link, if this device has it."""
    secret = request.COOKIES.get(COOKIE, "")
    return secret if secrets.compare_digest(digest_of(secret), player.link_digest or "") else None


def _new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest_of(secret: str) -> str:
    # The secret has 192 random bits, so a slow hash would add nothing.
    return sha256(secret.encode(errors="replace")).hexdigest()
