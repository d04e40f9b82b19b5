"""Where the server may post. An address comes from a browser, so anyone can make one up."""

import re

from rooms.notifications import limits

#: How each service's addresses start. None has a port or a user, and each runs past the end of its host.
SERVICES = (
    # Chrome, and most browsers built on it. Chromium's own builds are given the second.
    r"https://fcm\.googleapis\.com/(fcm/send|wp|preprod/wp)/",
    r"https://jmt\d+\.google\.com/fcm/send/",
    r"https://updates\.push\.services\.mozilla\.com/",
    r"https://([a-z0-9-]+\.)+push\.apple\.com/",
    # Edge on Windows.
    r"https://([a-z0-9-]+\.)+notify\.windows\.com/",
)
_REST = r"[\w.~:/?&=%+-]+"


def is_push_service(address: str) -> bool:
    return len(address) <= limits.ADDRESS_LENGTH and any(
        re.fullmatch(start + _REST, address, re.ASCII) for start in SERVICES
    )
