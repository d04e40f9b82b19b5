"""What the apps above have to show on a club's page, such as its tournaments."""

from typing import Any

from django.dispatch import Signal
from msgspec import Struct

from rooms.clubs.models import Member

#: Sent with `me`, the member who is looking. A receiver answers with a list of `Happening`s.
listed = Signal()


class Happening(Struct, frozen=True):
    icon: str
    title: str
    address: str
    #: Where the member's "I'm in" is posted, if they can enter.
    sign_up: str = ""
    entered: bool = False
    #: How far it has got.
    detail: str = ""
    #: It leads to starting one, and is listed with the club's other tools.
    is_offer: bool = False


def happenings_for(me: Member) -> list[Happening]:
    answers: list[Any] = [answer for _receiver, answer in listed.send(Member, me=me)]
    return [one for answer in answers for one in answer]
