"""A link to send to people, with its words, its QR code and its WhatsApp message."""

from functools import lru_cache
from typing import Protocol
from urllib.parse import quote

from django.http import HttpRequest
from django.utils.safestring import SafeString
from msgspec import Struct

from accounts.qr import qr_code

#: Everyone in a room or a tournament is shown the same one, and it is slow to draw.
_shared_qr_code = lru_cache(maxsize=256)(qr_code)


class _HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


class Invitation(Struct, frozen=True):
    link: str
    text: str

    @classmethod
    def to(cls, target: _HasPage, request: HttpRequest, text: str) -> "Invitation":
        return cls(request.build_absolute_uri(target.get_absolute_url()), text)

    @property
    def whatsapp(self) -> str:
        return whatsapp_link(f"{self.text} {self.link}")

    @property
    def qr(self) -> SafeString:
        return _shared_qr_code(self.link)


def whatsapp_link(message: str) -> str:
    return "https://wa.me/?text=" + quote(message, safe="")
