"""Keeps a season's standings equal to a replay of its results.

A result that comes last is added to them at once. Any other change marks them as behind, in its own
transaction, and whoever next finds them so counts them again. A restart therefore loses nothing.
"""

from collections.abc import Iterable, Mapping
from threading import Lock
from weakref import WeakValueDictionary

import msgspec
from django.db import transaction
from django.db.models import F
from msgspec.structs import asdict

from games.runtime.workers import BusyError
from rooms.clubs.models import SLOTS, Club, Result, ResultQuerySet, Season, Standing
from rooms.common import workers
from stats.ratings import Record, Win, replay

#: So many results take a few milliseconds. More are counted away from the tables.
COUNTED_HERE = 50
#: How long a page waits for a count that another has begun.
TURN_SECONDS = 5

_turns: "WeakValueDictionary[int, Lock]" = WeakValueDictionary()


def add(result: Result) -> None:
    """Call with the club locked, once a new result is saved."""
    if not result.is_rated:
        return
    season = Season.objects.get(pk=result.season_id)
    if not season.is_counted or season.results.rated().in_order().last() != result:
        fall_behind([season.pk])
        return
    [win] = _wins(Result.objects.filter(pk=result.pk))
    rows = season.standings.filter(member__in=[*win[0], *win[1]])
    earlier = {row.member_id: msgspec.convert(row, Record, from_attributes=True) for row in rows}
    rows.delete()
    _store(season, replay([win], earlier))
    Season.objects.filter(pk=season.pk).update(changes=F("changes") + 1, counted=F("counted") + 1)


def fall_behind(season_ids: Iterable[int]) -> None:
    """Call with the club locked, after any other change to those seasons' results."""
    Season.objects.filter(pk__in=list(season_ids)).update(changes=F("changes") + 1)


def catch_up(season: Season) -> None:
    """Call outside any transaction. If the worker is busy they stay behind, and pages say so."""
    if season.is_counted:
        return
    # Every open page asks at once after a change, and one count does for them all.
    if (turn := _turns.setdefault(season.pk, Lock())).acquire(timeout=TURN_SECONDS):
        try:
            season.refresh_from_db()
            if not season.is_counted:
                _recount(season)
        except BusyError:
            pass
        finally:
            turn.release()
    season.refresh_from_db()


def catch_up_current(club_id: int) -> None:
    """As `catch_up`. Call it before taking a lock under which `current` is read."""
    for season in Season.objects.filter(club=club_id).order_by("-number")[:1]:
        catch_up(season)


def current(club_id: int) -> Season:
    """For a choice that the ratings decide, which must not be made on old ones."""
    season = Season.objects.filter(club=club_id).latest("number")
    if not season.is_counted:
        raise BusyError
    return season


def _recount(season: Season) -> None:
    wins = _wins(season.results.rated().in_order())
    records = replay(wins) if len(wins) <= COUNTED_HERE else workers.recounts.run(replay, wins)
    with transaction.atomic():
        Club.objects.filter(pk=season.club_id).update(revision=F("revision") + 1)
        unchanged = Season.objects.filter(pk=season.pk, changes=season.changes, counted__lt=season.changes)
        if unchanged.update(counted=season.changes):
            season.standings.all().delete()
            _store(season, records)


def _wins(results: ResultQuerySet) -> list[Win]:
    rows = results.values_list("a_won", *SLOTS)
    return [((a1, a2), (b1, b2)) if a_won else ((b1, b2), (a1, a2)) for a_won, a1, a2, b1, b2 in rows]


def _store(season: Season, records: Mapping[int, Record]) -> None:
    Standing.objects.bulk_create(
        Standing(season=season, member_id=member_id, **asdict(record))
        for member_id, record in records.items()
    )
