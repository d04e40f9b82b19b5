from dataclasses import dataclass
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

from django.utils.html import strip_tags

from rooms.evenings.services import answers, dates

MADRID = "Europe/Madrid"
#: Summer time begins ten days later.
THURSDAY = datetime(2027, 3, 18, 21, tzinfo=ZoneInfo(MADRID))


@dataclass
class Clock:
    now: datetime

    def read(self):
        return self.now


def plain(text):
    return " ".join(text.replace("\u2068", "").replace("\u2069", "").split())


def words(response):
    return plain(unescape(strip_tags(response.text)))


def address(evening, action="", number=1):
    return f"{evening.get_absolute_url()}{number}/{action}"


def come(evening, *members, number=1):
    """A name with no phone is answered for by the admin."""
    admin = evening.club.members.filter(admin=True).first()
    for one in members:
        answers.answer(evening.club_id, one.player_id or admin.player_id, evening.pk, number, True, one.pk)


def coming(evening, number=1):
    [occurrence] = dates.with_answers([dates.night_of(evening.club, evening.pk, number)])
    return [one.name for one in occurrence.coming]
