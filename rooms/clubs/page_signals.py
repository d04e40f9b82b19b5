"""What the apps above have to show on a club's page, such as its tournaments."""

from typing import Any

from django.dispatch import Signal
from msgspec import Struct

from rooms.clubs.models import Club

#: Sent with the `club`. A receiver answers with a list of `Happening`s.
listed = Signal()


class Happening(Struct, frozen=True):
    icon: str
    title: str
    address: str


def happenings_in(club: Club) -> list[Happening]:
    answers: list[Any] = [answer for _receiver, answer in listed.send(Club, club=club)]
    return [one for answer in answers for one in answer]
