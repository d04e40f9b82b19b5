"""Who is there to be seated."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat
from rooms import models as rooms
from rooms.clubs.models import Club, Member
from rooms.clubs.services.tables import rooms_of
from rooms.evenings.services.dates import Occurrence

#: A hidden page asks for news only about once a minute.
_SEEN_WITHIN = timedelta(minutes=2)


def there(occurrence: Occurrence) -> list[Member]:
    """Those who are coming. Online they must also be at the club or one of its tables, and not in a match."""
    if occurrence.night.place:
        return occurrence.coming
    club, since = occurrence.night.evening.club, timezone.now() - _SEEN_WITHIN
    at_tables = set(_at_tables(club).values_list("player", flat=True))
    playing = in_a_match(club)
    return [
        one
        for one in occurrence.coming
        if one.player_id
        and one.player_id not in playing
        and (one.player_id in at_tables or (one.seen_at and one.seen_at > since))
    ]


def in_a_match(club: Club) -> set[int]:
    """The players who are at one of the club's tables, with a seat in its unfinished match."""
    seats = Seat.objects.filter(match__ended_at=None, match__in=rooms_of(club.pk).values("match"))
    present = set(_at_tables(club).values_list("room__match", "player"))
    return {player for match, player in seats.values_list("match", "player") if (match, player) in present}


def _at_tables(club: Club) -> QuerySet[rooms.Member]:
    return rooms.Member.objects.filter(
        room__in=rooms_of(club.pk), connections__expires_at__gt=timezone.now() - _SEEN_WITHIN
    )
