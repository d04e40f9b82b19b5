"""A night's results. They are the club's, however they came in, so they count and are corrected there."""

from collections import defaultdict

from django.db.models import Q
from msgspec import Struct

from accounts.zones import day_in
from rooms.clubs.models import Member, Result, ResultQuerySet
from rooms.clubs.services import results as club_results
from rooms.clubs.services.access import hold
from rooms.clubs.services.results import Entry
from rooms.common.refusals import RefusedError
from rooms.evenings import refusals
from rooms.evenings.lineups import AT_A_TABLE
from rooms.evenings.models import Night, Table, new_key
from rooms.evenings.services import dates

#: In the order of a result's slots.
_SEATS = (0, 2, 1, 3)


class Sitting(Struct):
    table: Table
    #: In the order of a result's slots. None for a member who has been deleted.
    people: list[Member | None]
    waiting: list[Member]
    result: Result | None = None

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(one.pk if one else 0 for one in self.people)

    @property
    def games(self) -> tuple[int, int] | None:
        if self.result is None:
            return None
        games = self.result.games_a, self.result.games_b
        return games[::-1] if self._is_reversed(self.result) else games

    @property
    def winners(self) -> int | None:
        """The pair. The games do not say who won a match that someone left."""
        return None if self.result is None else int(self.result.a_won == self._is_reversed(self.result))

    def _is_reversed(self, result: Result) -> bool:
        return self.ids[0] in (result.b1_id, result.b2_id)


def results_of(night: Night) -> ResultQuerySet:
    """Played online during it, or typed in since it began with its date."""
    day = day_in(night.evening.time_zone, night.starts_at)
    during = Q(entered_at__gte=night.opens_at) & (
        Q(entered_by=None, entered_at__lt=night.ends_at)
        | Q(entered_by__isnull=False, played_on=day)
        | Q(played_on__gt=day, entered_at__lt=night.ends_at)
    )
    tables = Table.objects.filter(night__evening__club=night.evening.club_id)
    own, others = (rows(night=night.pk or 0).values("key") for rows in (tables.filter, tables.exclude))
    counted = night.evening.club.results.filter(ended=True, voided_by=None).exclude(
        unrated=Result.Unrated.TWIN
    )
    return counted.filter(Q(key__in=own) | (during & ~Q(key__in=others))).in_order()


def sittings_of(night: Night) -> list[Sitting]:
    """By round. A result that came another way, as from the scorekeeper, goes to a table with its pairs."""
    if not night.pk:
        return []
    seated, waiting = {}, defaultdict(list)
    for turn in night.turns.select_related("member").order_by("pk"):
        if turn.seat is None:
            waiting[turn.table_id].append(turn.member)
        else:
            seated[turn.table_id, turn.seat] = turn.member
    unplaced = {result.key or result.pk: result for result in results_of(night)}
    sittings = [
        Sitting(
            one, [seated.get((one.pk, seat)) for seat in _SEATS], waiting[one.pk], unplaced.pop(one.key, None)
        )
        for one in night.tables.select_related("room").order_by("round", "number")
    ]
    by_pairs = defaultdict(list)
    for result in unplaced.values():
        by_pairs[_pairs(Entry.of(result).people)].append(result)
    for sitting in sittings:
        same = by_pairs[_pairs(sitting.ids)]
        # What these pairs played before they were seated was another match.
        since = [one for one in same if one.entered_at >= sitting.table.seated_at]
        if sitting.result is None and since:
            sitting.result = since[0]
            same.remove(since[0])
    return sittings


def enter(
    club_id: int, player_id: int, evening_id: int, number: int, table_id: int, games: tuple[int, int]
) -> Night:
    """Both pairs may type it in, and it counts once."""
    with hold(club_id, player_id) as me:
        night = dates.night_of(me.club, evening_id, number)
        sitting = next((one for one in sittings_of(night) if one.table.pk == table_id), None)
        if sitting is None or not night.place:
            raise RefusedError(refusals.UNKNOWN)
        if sitting.result:
            if sitting.games != games:
                raise RefusedError(refusals.HAS_A_RESULT)
            return night
        if sum(bool(one and one.is_active) for one in sitting.people) < AT_A_TABLE:
            raise RefusedError(refusals.PLAYER_GONE)
        # A result that was voided keeps the old key.
        sitting.table.key = new_key()
        sitting.table.save()
        entry = Entry(sitting.ids, games, day_in(night.evening.time_zone, night.starts_at))
        club_results.enter(club_id, player_id, entry, sitting.table.key, sure=True)
        return night


def _pairs(people: tuple[int, ...]) -> frozenset[frozenset[int]]:
    return frozenset((frozenset(people[:2]), frozenset(people[2:])))
