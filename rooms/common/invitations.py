from functools import lru_cache
from urllib.parse import quote

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.qr import qr_code
from rooms.models import Room

#: Everyone in a room or a tournament is shown the same one, and it is slow to draw.
_shared_qr_code = lru_cache(maxsize=256)(qr_code)


class Invitation(Struct, frozen=True):
    link: str
    code: str

    @classmethod
    def to(cls, room: Room, request: HttpRequest) -> "Invitation":
        return cls(request.build_absolute_uri(room.get_absolute_url()), room.code)

    @property
    def text(self) -> str:
        return _("Come and play Mus with me! No sign-up. Room %(code)s:") % {"code": self.code}

    @property
    def whatsapp(self) -> str:
        return "https://wa.me/?text=" + quote(f"{self.text} {self.link}", safe="")

    @property
    def qr(self) -> SafeString:
        return _shared_qr_code(self.link)
