"""The STUN and TURN servers that a browser may use, with credentials for the relay."""

import base64
import hmac
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

CREDENTIAL_LIFE = timedelta(hours=1)
#: For a test, with time to spare for a relay whose clock is ahead.
TEST_LIFE = timedelta(minutes=5)


def stun_urls() -> list[str]:
    return _trimmed(settings.MUS_STUN_URLS)


def turn_urls() -> list[str]:
    return _trimmed(settings.MUS_TURN_URLS)


def configuration(player_id: int, life: timedelta = CREDENTIAL_LIFE) -> dict[str, Any]:
    """The argument of `new RTCPeerConnection()`. A relay carries every call, so no address is shown."""
    if turn_urls():
        return {
            "iceServers": [{"urls": turn_urls(), **credentials(player_id, life)}],
            "iceTransportPolicy": "relay",
        }
    return {"iceServers": [{"urls": stun_urls()}] if stun_urls() else [], "iceTransportPolicy": "all"}


def credentials(player_id: int, life: timedelta) -> dict[str, str]:
    """As coturn's `use-auth-secret` expects: the name holds the expiry, and the password signs the name."""
    username = f"{int((timezone.now() + life).timestamp())}:{player_id}"
    signature = hmac.digest(settings.MUS_TURN_SECRET.encode(), username.encode(), "sha1")
    return {"username": username, "credential": base64.b64encode(signature).decode()}


def _trimmed(urls: list[str]) -> list[str]:
    return [url.strip() for url in urls if url.strip()]
