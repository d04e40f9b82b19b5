"""A date as a card, for the home page, the club's and its own."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from rooms.clubs.models import Member
from rooms.evenings import limits
from rooms.evenings.models import Evening, Night
from rooms.evenings.screens import wording
from rooms.evenings.services import dates, online
from rooms.evenings.services.dates import Occurrence

AT_HOME_WITHIN = timedelta(days=14)
#: The club's page leads to an evening's summary for so long.
AFTERGLOW = timedelta(days=3)
#: The home page offers a reminder for so long after a yes.
REMINDER_OFFERED = timedelta(minutes=5)


class Card(Struct, frozen=True, kw_only=True):
    key: str
    address: str
    club: str
    starts_at: datetime
    when: str
    where: str
    weekly: bool
    coming: tuple[str, ...]
    missing: str
    #: The viewer's. None until they give one.
    answer: bool | None
    just_said_yes: bool
    is_on: bool
    takes_answers: bool
    #: The viewer has been in a round of this date, and it is still on.
    seated: bool
    #: The address of their latest table, if that is online and they have not left it.
    table: str


def next_for(player: Player) -> list[Card]:
    """The next date of each evening of the player's clubs, soonest first."""
    names = player.club_members.filter(status=Member.Status.ACTIVE, club__closed=False)
    nights = dates.next_of_each(Evening.objects.filter(club__in=names.values("club")), AT_HOME_WITHIN)
    return cards_of(dates.with_answers(nights), names, player.time_zone) if nights else []


def cards_of(occurrences: list[Occurrence], viewer: Iterable[Member], zone: str) -> list[Card]:
    """`viewer` is one person's name in each of the clubs."""
    names = {one.club_id: one.pk for one in viewer}
    on = [one.night for one in occurrences if one.night.is_on and one.night.pk]
    lately = timezone.now() - REMINDER_OFFERED
    turns = {one.night_id: one for one in online.turns_at(on, names.values())}

    def card_of(occurrence: Occurrence) -> Card:
        night, club = occurrence.night, occurrence.night.evening.club
        return Card(
            key=night.key,
            address=night.get_absolute_url(),
            club=club.name,
            starts_at=night.starts_at,
            when=wording.when(night.starts_at, zone),
            where=wording.where(night),
            weekly=night.evening.weekly and not night.evening.cancelled,
            coming=tuple(one.shown for one in occurrence.coming),
            missing=wording.missing_line(len(occurrence.coming)),
            answer=occurrence.answer_of(names[club.pk]),
            just_said_yes=any(
                one.member_id == names[club.pk] and one.going and one.at > lately
                for one in occurrence.answers
            ),
            is_on=night.is_on,
            takes_answers=not (night.skipped or night.is_over or club.closed),
            table=online.address_of(turns[night.pk]) if night.pk in turns else "",
            seated=night.pk in turns,
        )

    return [card_of(one) for one in occurrences]


def just_played(me: Member) -> Night | None:
    now = timezone.now()
    over = Night.objects.filter(starts_at__range=(now - AFTERGLOW, now - limits.LASTS), skipped=False)
    return over.filter(evening__club=me.club_id).select_related("evening__club").order_by("starts_at").last()
