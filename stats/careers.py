"""Adds results to careers: one at a time in play, or all of a player's over again."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from accounts.models import Player
from accounts.zones import Calendar, day_in
from games.jobs.runner import AT_ONCE
from games.state.table import Table
from stats import companions, honours
from stats.achievements import ACHIEVEMENTS
from stats.models import COUNTED, DAILY, Career, HandResult, MatchResult, Unlock
from stats.totals import Totals

Result = HandResult | MatchResult

RESULTS_A_STEP = 20
COMPANIONS_A_STEP = 50


def totals_of(player: Player) -> Totals:
    career = Career.objects.filter(player=player).first()
    return msgspec.convert(career.totals, Totals) if career else Totals()


def lock(player_ids: Collection[int]) -> dict[int, Career]:
    """The careers of those players who still exist, held until the transaction ends."""
    careers = (
        Career.objects.select_for_update(no_key=True, of=["self"]).select_related("player").order_by("pk")
    )
    careers = careers.only("totals", "player__time_zone")
    found = {career.pk: career for career in careers.filter(pk__in=player_ids)}
    others = set(player_ids) - set(found)
    if others and (missing := list(Player.objects.filter(pk__in=others).only("pk"))):
        Career.objects.bulk_create([Career(player=player) for player in missing], ignore_conflicts=True)
        return lock(player_ids)
    return found


def lock_for(table: Table) -> None:
    """Those that the match's end will need, for whoever is about to lock its club or tournament."""
    lock({*(person.id for person in table.people.values()), *(gone.player for gone in table.departures)})


def add(careers: dict[int, Career], results: Iterable[Result]) -> None:
    """`careers` must be locked, and each result newly stored."""
    unlocks, changed = [], []
    for result in results:
        career = careers[result.player_id]
        totals = msgspec.convert(career.totals, Totals)
        unlocks += _fold(totals, result, day_in(career.player.time_zone, result.at))
        career.totals = msgspec.to_builtins(totals)
        changed.append(career)
    # An upsert is the cheapest way to write several rows in one query.
    Career.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["player"], update_fields=["totals"]
    )
    Unlock.objects.bulk_create(unlocks, ignore_conflicts=True)


@transaction.atomic
def count_honours(player_ids: Collection[int]) -> None:
    """After one has been awarded or taken back."""
    for player_id, career in lock(player_ids).items():
        totals = msgspec.convert(career.totals, Totals)
        Unlock.objects.filter(player_id=player_id, key__in=honours.AWARDED).delete()
        Unlock.objects.bulk_create(honours.bring_into(totals, player_id))
        Career.objects.filter(pk=player_id).update(totals=msgspec.to_builtins(totals))


def add_up_again(player_id: int) -> None:
    """Replace the player's totals, unlocks and companions by what their stored results give."""
    for _ in adding_up(player_id):
        pass


def adding_up(player_id: int) -> Iterator[None]:
    """`add_up_again` in a job's steps. Results are read with nothing locked, so the player can play on."""
    stale = companions.stale(player_id)
    for first in range(0, len(stale), COMPANIONS_A_STEP):
        add_up_companions(player_id, among=stale[first : first + COMPANIONS_A_STEP])
        yield
    # No step follows the long one, or a job whose turn ended there would have to do it again.
    while not _Recount(player_id).store():
        yield


def steps_to_add_up(player_ids: Collection[int]) -> int:
    """As much work as so many steps of a job. It stops counting where no request should do it."""
    results = HandResult.objects.filter(player__in=player_ids)
    return results[: AT_ONCE * RESULTS_A_STEP].count() // RESULTS_A_STEP


@transaction.atomic
def add_up_companions(player_id: int, among: Collection[str] | None) -> None:
    """For when one of them has been deleted, or combined with another player. `among` says which to count."""
    if lock([player_id]):
        companions.add_up_again(player_id, among)


class _Recount:
    """A career from its results as they are now, to be stored if they have only been added to meanwhile."""

    def __init__(self, player_id: int) -> None:
        self._player_id, self._totals, self._unlocks = player_id, Totals(), list[Unlock]()
        self._rows: list[QuerySet[Any]] = [
            model.objects.filter(player_id=player_id).order_by("at", "match", "number")
            for model in (HandResult, MatchResult)
        ]
        self._ids: dict[type, list[int]] = {HandResult: [], MatchResult: []}
        self._latest: Result | None = None
        self._count(heapq.merge(*(rows.iterator() for rows in self._rows), key=_place))
        self._read = [(len(ids), sum(ids), max(ids, default=0)) for ids in self._ids.values()]

    @transaction.atomic
    def store(self) -> bool:
        if not lock([self._player_id]):
            return True
        newer: list[Result] = []
        for rows, (count, ids, last) in zip(self._rows, self._read, strict=True):
            found = rows.filter(pk__lte=last).aggregate(count=Count("pk"), ids=Sum("pk", default=0))
            if found != {"count": count, "ids": ids}:
                return False
            newer += rows.filter(pk__gt=last)[: RESULTS_A_STEP + 1]
        newer.sort(key=_place)
        if len(newer) > RESULTS_A_STEP or (
            newer and self._latest and _place(newer[0]) < _place(self._latest)
        ):
            return False
        self._count(newer)
        self._unlocks += honours.bring_into(self._totals, self._player_id)
        Career.objects.filter(pk=self._player_id).update(totals=msgspec.to_builtins(self._totals))
        Unlock.objects.filter(player_id=self._player_id).delete()
        Unlock.objects.bulk_create(self._unlocks)
        return True

    def _count(self, results: Iterable[Result]) -> None:
        calendar = Calendar(self._player_id)
        for result in results:
            self._unlocks += _fold(self._totals, result, calendar.day_of(result.at))
            self._ids[type(result)].append(result.pk)
            self._latest = result


def _place(result: Result) -> tuple[datetime, int, int, bool]:
    return result.at, result.match_id, result.number, type(result) is MatchResult


def _fold(totals: Totals, result: Result, day: date) -> list[Unlock]:
    totals.behind_in = [match_id for match_id in totals.behind_in if match_id != result.match_id]
    if isinstance(result, HandResult):
        totals.add(result.counts)
        totals.play_on(day)
        if "ended_behind" in result.counts:
            totals.behind_in.append(result.match_id)
    elif result.outcome in COUNTED:
        _add_match(totals, result)
    earned = [
        key
        for key, achievement in ACHIEVEMENTS.items()
        if key not in totals.earned and achievement.progress(totals) == achievement.goal
    ]
    totals.earned += earned
    return [
        Unlock(
            player_id=result.player_id, key=key, at=result.at, match_id=result.match_id, number=result.number
        )
        for key in earned
    ]


def _add_match(totals: Totals, result: MatchResult) -> None:
    totals.add({f"matches.{result.company}.played": 1, f"matches.{result.company}.won": result.won})
    totals.add({one.counter: one.in_match(result) for one in ACHIEVEMENTS.values() if one.in_match})
    if result.company == DAILY:
        # It has a streak of its own, and leaves that of wins to the match that it may have interrupted.
        if result.day and result.score:
            totals.dailies.add(result.day)
        return
    # Closing the page on a lost match, and playing elsewhere, must not save a streak either.
    if totals.behind_in or not result.won:
        totals.wins.current, totals.behind_in = 0, []
    if result.won:
        totals.wins.extend()
