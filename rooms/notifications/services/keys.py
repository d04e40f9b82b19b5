"""The site's VAPID key (RFC 8292), by which push services know that a message is ours.

It follows from the secret key. So it is made with the data folder, is in every back-up, and is the same
on all the servers of a site.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac

#: Changing it would end every subscription.
_SALT = "mus.notifications.vapid"
_ORDER_OF_P256 = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_AUTH_BYTES = 16


def private_key() -> ec.EllipticCurvePrivateKey:
    number = int.from_bytes(salted_hmac(_SALT, "", algorithm="sha512").digest())
    return ec.derive_private_key(number % (_ORDER_OF_P256 - 1) + 1, ec.SECP256R1())


def public_key() -> str:
    """As a browser takes it, in base64url."""
    return _text(private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def of_browser(p256dh: str, auth: str) -> tuple[str, str] | None:
    """A subscription's keys in their plain form, or None if nothing could be encrypted for them."""
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return None
    whole = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return (_text(whole), _text(secret)) if len(secret) == _AUTH_BYTES else None


def _text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
