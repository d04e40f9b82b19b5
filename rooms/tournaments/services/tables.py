"""Keeps online tables in step with their tournament. Rooms are told once its lock is released."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from rooms.models import Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import bookings, membership
from rooms.tournaments.models import FixtureRoom, Pair, Tournament


def tell(fixture_rooms: Iterable[FixtureRoom]) -> None:
    for fixture_room in fixture_rooms:
        transaction.on_commit(partial(bookings.rebook, fixture_room.room_id), robust=True)


def tell_time(room_ids: list[int]) -> None:
    """Only their time or their turn has changed."""
    if room_ids:
        transaction.on_commit(partial(bookings.retime, room_ids), robust=True)


def tell_terms(tournament: Tournament) -> None:
    """Those that are still to be dealt take the terms as they are now."""
    waiting = dict(tournament.fixture_rooms.filter(current=True, match=None).values_list("fixture", "room"))
    for fixture in tournament.contest.fixtures if tournament.contest else ():
        if fixture.id in waiting:
            change = partial(bookings.change_terms, waiting[fixture.id], tournament.terms_of(fixture))
            transaction.on_commit(change, robust=True)


def tell_pair(pair: Pair) -> None:
    tell(_current_of(pair))


def tell_fixture(tournament: Tournament, fixture_id: int) -> None:
    tell(tournament.fixture_rooms.filter(fixture=fixture_id, current=True))


def tell_next(fixture_rooms: list[FixtureRoom]) -> None:
    """The start or end of a match stops or frees its pairs' other tables, and moves their grace period."""
    if pairs := [pair_id for one in fixture_rooms if one.match_id for pair_id in one.pair_ids]:
        tell(of_pairs(pairs).filter(current=True, match=None))


def of_pairs(pair_ids: list[int]) -> QuerySet[FixtureRoom]:
    return FixtureRoom.objects.filter(Q(a__in=pair_ids) | Q(b__in=pair_ids))


def is_playing(pair: Pair) -> bool:
    return _current_of(pair).exclude(match=None).exists()


def retire(fixture_rooms: list[FixtureRoom]) -> None:
    """Their fixtures have been decided elsewhere or dropped, or will be played with cards."""
    FixtureRoom.objects.filter(pk__in=[one.pk for one in fixture_rooms]).update(current=False)
    tell(fixture_rooms)
    tell_next(fixture_rooms)


def close_all(tournament: Tournament) -> None:
    for room in Room.objects.filter(closed=False, pk__in=tournament.fixture_rooms.values("room")):
        transaction.on_commit(partial(_close, room), robust=True)
    tournament.fixture_rooms.all().delete()


def _current_of(pair: Pair) -> QuerySet[FixtureRoom]:
    return of_pairs([pair.pk]).filter(current=True)


def _close(room: Room) -> None:
    membership.close(room, called_off=True)
    Room.objects.filter(pk=room.pk).update(progress=Room.Progress.CALLED_OFF)
    announce_change(room.pk)
