from urllib.parse import quote

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from msgspec import Struct

from rooms.models import Room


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
        return mark_safe(segno.make(self.link, error="m").svg_inline(omitsize=True, border=2, dark="#24190f"))
