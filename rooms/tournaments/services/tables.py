"""Keeps online tables in step with their tournament. Rooms are told once its lock is released."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from rooms.layers import announce_change
from rooms.models import Room
from rooms.services import bookings, doors
from rooms.tournaments.models import Pair, Sitting, Tournament


def tell(sittings: Iterable[Sitting]) -> None:
    for sitting in sittings:
        transaction.on_commit(partial(bookings.rebook, sitting.room_id), robust=True)


def tell_pair(pair: Pair) -> None:
    tell(_current_of(pair))


def tell_fixture(tournament: Tournament, fixture_id: int) -> None:
    tell(tournament.sittings.filter(fixture=fixture_id, current=True))


def tell_next(sittings: list[Sitting]) -> None:
    """The start or end of a match moves the grace period at its pairs' other tables."""
    if pairs := [pair_id for one in sittings if one.match_id for pair_id in one.pair_ids]:
        tell(of_pairs(pairs).filter(current=True, match=None).exclude(starts_at=None))


def of_pairs(pair_ids: list[int]) -> QuerySet[Sitting]:
    return Sitting.objects.filter(Q(a__in=pair_ids) | Q(b__in=pair_ids))


def is_playing(pair: Pair) -> bool:
    return _current_of(pair).exclude(match=None).exists()


def retire(sittings: list[Sitting]) -> None:
    """Their fixtures have been decided elsewhere, or dropped."""
    Sitting.objects.filter(pk__in=[one.pk for one in sittings]).update(current=False)
    tell(sittings)
    tell_next(sittings)


def close_all(tournament: Tournament) -> None:
    for room in Room.objects.filter(closed=False, pk__in=tournament.sittings.values("room")):
        transaction.on_commit(partial(_close, room), robust=True)
    tournament.sittings.all().delete()


def _current_of(pair: Pair) -> QuerySet[Sitting]:
    return of_pairs([pair.pk]).filter(current=True)


def _close(room: Room) -> None:
    doors.close(room, called_off=True)
    announce_change(room.pk)
