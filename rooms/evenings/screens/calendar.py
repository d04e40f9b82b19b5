"""A player's evenings and fixtures in iCalendar's format.

Each date is an event of its own, in UTC, so that no calendar program has to work out summer time.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from heapq import nsmallest

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event, vDuration
from msgspec import Struct

from accounts.models import Player
from games.engine.record import UnknownRulesError
from rooms.clubs.models import Member
from rooms.evenings import limits
from rooms.evenings.models import Answer, Evening
from rooms.evenings.screens import wording
from rooms.evenings.services import dates
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.overview import entries_of

_EVENING, _FIXTURE = timedelta(hours=3), timedelta(hours=1)
_WARNING = _REFRESH = timedelta(hours=1)
#: Pages put them around names, and some calendars would draw them.
_NO_ISOLATES = dict.fromkeys(map(ord, "\u2068\u2069"))


class Entry(Struct, frozen=True, kw_only=True):
    #: It stays when the date moves, and `sequence` goes up.
    key: str
    sequence: int
    starts_at: datetime
    lasts: timedelta
    title: str
    address: str
    place: str = ""
    declined: bool = False


def calendar_of(player: Player, absolute: Callable[[str], str]) -> bytes:
    now = timezone.now()
    since, until = now - limits.CALENDAR_BACK, now + limits.AHEAD
    fixtures = (one for one in _tournaments(player, since) if one.starts_at >= since)
    entries = [*_evenings(player, since, until), *fixtures]
    calendar = Calendar(version="2.0", prodid="-//Mus//Evenings and fixtures//EN", method="PUBLISH")
    calendar.add("x-wr-calname", "Mus")
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"VALUE": "DURATION"})
    for entry in nsmallest(limits.CALENDAR_EVENTS, entries, key=lambda one: one.starts_at):
        calendar.add_component(_event(entry, absolute(entry.address), now))
    return bytes(calendar.to_ical())


def _evenings(player: Player, since: datetime, until: datetime) -> Iterator[Entry]:
    names = player.club_members.filter(status=Member.Status.ACTIVE, club__closed=False)
    declined = set(Answer.objects.filter(member__in=names, going=False).values_list("night", flat=True))
    nights = dates.nights_between(Evening.objects.filter(club__in=names.values("club")), since, until)
    for night in [one for one in nights if not one.skipped][: limits.CALENDAR_EVENTS]:
        yield Entry(
            key=night.key,
            sequence=night.evening.revision,
            starts_at=night.starts_at,
            lasts=_EVENING,
            title=wording.title_of(night),
            address=night.get_absolute_url(),
            place=wording.where(night),
            declined=night.pk in declined,
        )


def _tournaments(player: Player, since: datetime) -> Iterator[Entry]:
    current = entries_of(player.pk).exclude(tournament__finished_at__lt=since).select_related("tournament")
    for entrant in {one.tournament_id: one for one in current}.values():
        # One that a newer version made must not empty the whole calendar.
        with suppress(UnknownRulesError):
            yield from _fixtures(Board(entrant.tournament, entrant.pair_id))


def _fixtures(board: Board) -> Iterator[Entry]:
    """Those with a time, or else a deadline. Until one has, the tournament's own start stands for them."""
    tournament, pair = board.tournament, board.my_pair
    mine = (one for one in board.fixtures if pair in (one.a, one.b) and one.b is not None and not one.void)
    timed = [(one, at) for one in mine if (at := board.due(one))]
    if tournament.starts_at and not timed:
        yield Entry(
            key=tournament.code,
            sequence=tournament.revision,
            starts_at=tournament.starts_at,
            lasts=_EVENING,
            title=tournament.name,
            address=tournament.get_absolute_url(),
        )
    for fixture, at in timed:
        line, times = board.line(fixture), board.times.get(fixture.round)
        [rivals] = (side.name for side in line.sides if not side.mine)
        is_deadline = times and not times.starts_at and at == times.deadline
        words = (
            _("%(tournament)s: deadline to play %(rivals)s")
            if is_deadline
            else _("%(tournament)s: against %(rivals)s")
        )
        yield Entry(
            key=f"{tournament.code}-{fixture.id}",
            sequence=tournament.revision,
            starts_at=at,
            lasts=_FIXTURE,
            title=words % {"tournament": tournament.name, "rivals": rivals},
            address=line.address,
        )


def _event(entry: Entry, link: str, now: datetime) -> Event:
    event, start, title = Event(), entry.starts_at.astimezone(UTC), entry.title.translate(_NO_ISOLATES)
    event.add("uid", f"{entry.key}@mus")
    event.add("sequence", entry.sequence)
    event.add("dtstamp", now)
    event.add("dtstart", start)
    event.add("dtend", start + entry.lasts)
    event.add("summary", title)
    event.add("url", link)
    # Google's calendar shows no URL.
    event.add("description", link)
    if entry.place:
        event.add("location", entry.place.translate(_NO_ISOLATES))
    if entry.declined:
        event.add("transp", "TRANSPARENT")
    else:
        alarm = Alarm(action="DISPLAY")
        alarm.add("description", title)
        alarm.add("trigger", -_WARNING)
        event.add_component(alarm)
    return event
