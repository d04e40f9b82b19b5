"""An evening that is near."""

from datetime import UTC, datetime, timedelta

from rooms.evenings.screens import wording
from rooms.evenings.services.dates import Occurrence, occurrences
from rooms.notifications import limits, night
from rooms.notifications.models import Kind
from rooms.notifications.sources.base import News, Source

#: A reminder that would have to go out at night goes this long before the night, or not at all.
_BEFORE_THE_NIGHT = timedelta(minutes=30)
#: No reminder is earlier than this, with an hour for summer time.
EARLIEST = timedelta(hours=12)


def reminder_time(starts_at: datetime, zone: str) -> datetime:
    """On the day itself if that leaves the person some notice, and otherwise the night before."""
    usual = starts_at - limits.REMINDER
    if not night.is_night(zone, usual):
        return usual
    if (morning := night.next_morning(zone, usual)) <= starts_at - limits.REMINDER / 2:
        return morning
    return night.next_night(zone, starts_at - EARLIEST) - _BEFORE_THE_NIGHT


def about(date: Occurrence) -> tuple[int, int, int]:
    """A date that has moved is other news."""
    return date.night.evening.pk, date.night.number, int(date.night.starts_at.timestamp())


def invited(date: Occurrence) -> set[int | None]:
    """The players who are coming, or have yet to say."""
    members = date.night.evening.club.members.with_browsers().values_list("pk", "player")
    return {player for member, player in members if date.answer_of(member) is not False}


class EveningNear(Source):
    """True until it starts, moves or is called off."""

    name, kind, lifetime = "evening", Kind.EVENINGS, EARLIEST

    def news(self, *asked: int) -> News | None:
        starts_at = datetime.fromtimestamp(asked[-1], UTC)
        then = occurrences(starts_at, starts_at + timedelta(seconds=1))
        date = next((one for one in then if about(one) == asked), None)
        if date is None:
            return None
        club = date.night.evening.club

        def body(zone: str) -> str:
            when, where = wording.when(starts_at, zone), wording.where(date.night)
            return f"{when} · {where}\n{wording.missing_line(len(date.coming))}"

        return News(
            players=invited(date),
            title=club.name,
            body=body,
            pages=(
                date.night.get_absolute_url(),
                date.night.evening.get_absolute_url(),
                club.get_absolute_url(),
            ),
            until=starts_at,
        )
