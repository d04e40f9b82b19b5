"""Pairing: a signed-in device shows a code, a new device enters it, and the first lets it in.

The code only lets one browser ask. It is the confirmation that signs that browser in.
"""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.device_names import device_of
from accounts.models import Pairing, Player

#: From showing the code to signing in.
LIFETIME = timedelta(minutes=10)
_ASKER = "pairing"


def current() -> QuerySet[Pairing]:
    """Never an operator's, whose password a code must not bypass."""
    return Pairing.objects.filter(
        expires_at__gt=timezone.now(), player__is_active=True, player__is_staff=False
    )


def begin(player: Player) -> None:
    """The player's earlier code stops working."""
    Pairing.objects.filter(expires_at__lte=timezone.now()).delete()
    # Again only if somebody else has the same code.
    for _ in range(5):
        with suppress(IntegrityError), transaction.atomic():
            cancel(player)
            Pairing.objects.create(
                player=player,
                code=f"{secrets.randbelow(10**Pairing.DIGITS):0{Pairing.DIGITS}}",
                number=10 + secrets.randbelow(90),
                expires_at=timezone.now() + LIFETIME,
            )
            return


def cancel(player: Player) -> None:
    Pairing.objects.filter(player=player).delete()


def ask(request: HttpRequest, code: str) -> bool:
    """Uses the code up for this browser. False if it is wrong, expired, or was used by another."""
    if (earlier := asked_by(request)) and earlier.code == code:
        return True
    asker = secrets.token_urlsafe(24)
    if not current().filter(code=code, asker="").update(asker=asker, device=device_of(request)):
        return False
    request.session[_ASKER] = asker
    return True


def asked_by(request: HttpRequest) -> Pairing | None:
    asker = request.session.get(_ASKER)
    return current().filter(asker=asker).first() if asker else None


def approve(player: Player, pairing_id: int) -> None:
    """By id, so that a page left open cannot approve a later request."""
    current().filter(player=player, pk=pairing_id).exclude(asker="").update(approved=True)
