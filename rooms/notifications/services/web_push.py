"""Posts one encrypted message to a push service (RFC 8030 and 8291), and reads its answer.

Only the sending job imports this, and only once it has something to send, since pywebpush is large.
"""

import logging
from datetime import timedelta
from enum import Enum, auto
from functools import lru_cache
from time import time
from urllib.parse import urlsplit

import requests
from django.utils.http import parse_http_date_safe
from msgspec import Struct
from py_vapid import Vapid02
from pywebpush import WebPusher
from urllib3.exceptions import MaxRetryError

from rooms.notifications import limits
from rooms.notifications.models import Device
from rooms.notifications.services import addresses, keys

logger = logging.getLogger(__name__)

#: A token is used for so long and is good for twice that. Apple wants no more than one new one an hour.
_TOKEN_SECONDS = 6 * 3600


class Outcome(Enum):
    TAKEN = auto()
    #: The subscription has ended.
    GONE = auto()
    #: It certainly was not taken, and may be later.
    LATER = auto()
    #: It never would be taken, or it may have been. Either way it is not sent again.
    FAILED = auto()


class Answer(Struct, frozen=True):
    outcome: Outcome
    wait: timedelta = timedelta()


def post(device: Device, message: bytes, lifetime: timedelta) -> Answer:
    """It uses no database, so it can run on any thread."""
    if not addresses.is_push_service(device.address):
        return Answer(Outcome.GONE)
    host = urlsplit(device.address).netloc
    subscription = {"endpoint": device.address, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    headers = {
        "Authorization": _authorization(host, device.site, int(time() // _TOKEN_SECONDS)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(int(lifetime.total_seconds()), 0)),
        # Or a phone that is dozing would get it when it next wakes.
        "Urgency": "high",
    }
    try:
        # Not pywebpush's own `send`, which follows redirects.
        with requests.post(
            device.address,
            WebPusher(subscription).encode(message)["body"],
            headers=headers,
            timeout=(limits.ANSWER_SECONDS / 2, limits.ANSWER_SECONDS),
            allow_redirects=False,
            stream=True,
        ) as response:
            return _read(host, response)
    except requests.RequestException as error:
        # Its text would put the address, which is a secret, in the log.
        logger.warning("The push service %s did not answer (%s)", host, type(error).__name__)
        never_connected = any(isinstance(cause, MaxRetryError) for cause in error.args)
        return Answer(Outcome.LATER if never_connected else Outcome.FAILED)


def _read(host: str, response: requests.Response) -> Answer:
    status = response.status_code
    if 200 <= status < 300:
        return Answer(Outcome.TAKEN)
    if status in (404, 410):
        return Answer(Outcome.GONE)
    logger.warning("The push service %s answered %s", host, status)
    # Microsoft's says 406 where the others say 429.
    if status in (406, 429, 503):
        return Answer(Outcome.LATER, _wait(response.headers.get("Retry-After", "")))
    return Answer(Outcome.FAILED)


def _wait(retry_after: str) -> timedelta:
    """The header has either seconds or a date."""
    seconds = (
        float(retry_after) if retry_after.isdecimal() else (parse_http_date_safe(retry_after) or 0) - time()
    )
    return timedelta(seconds=min(max(seconds, 0), limits.LONGEST_WAIT.total_seconds()))


@lru_cache(64)
def _authorization(host: str, site: str, period: int) -> str:
    claims = {"aud": f"https://{host}", "sub": f"https://{site}", "exp": (period + 2) * _TOKEN_SECONDS}
    # Its strict check refuses a host name without a dot, as on a home network.
    return str(Vapid02(keys.private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])
