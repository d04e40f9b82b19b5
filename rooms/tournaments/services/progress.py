"""Storing a contest that has moved on, and all that follows from that."""

from django.utils import timezone
from msgspec.structs import replace

from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Contest, Ending
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.services import club, honours, schedule, tables
from rooms.tournaments.services.access import Act


def move_on(act: Act, after: Contest) -> None:
    tournament, before, by_itself = act.tournament, act.contest, Act(act.tournament)
    changes = contests.changes(before, after)
    tournament.store(after)
    for fixture in changes.dropped:
        if fixture.result and fixture.result.ending is not Ending.WITHDRAWAL:
            by_itself.log(Event.Kind.DROPPED, fixture, result=fixture.result)
            club.count(act, replace(fixture, result=None))
    if matches := [one for one in changes.added if one.b is not None]:
        by_itself.log(Event.Kind.PAIRED, min(matches, key=lambda one: one.id), fixtures=len(matches))
    for old, new in changes.altered:
        if old.result != new.result:
            club.count(act, new)
    closed = {one.id for one in changes.dropped} | {
        new.id for _old, new in changes.altered if not new.is_open
    }
    _settle(tournament, closed)
    if any(old.round != new.round for old, new in changes.altered):
        schedule.retime_tables(act)
    _crown(by_itself, before)


def _settle(tournament: Tournament, fixture_ids: set[int]) -> None:
    """There may be thousands of ids, and there are few rows."""
    proposed = tournament.arrangements.exclude(proposed_by=None)
    stale = fixture_ids.intersection(proposed.values_list("fixture", flat=True))
    proposed.filter(fixture__in=stale).update(proposal=None, proposed_by=None)
    claimed = fixture_ids.intersection(tournament.claims.values_list("fixture", flat=True))
    tournament.claims.filter(fixture__in=claimed).delete()
    tables.retire([one for one in tournament.sittings.filter(current=True) if one.fixture in fixture_ids])


def _crown(act: Act, before: Contest) -> None:
    former, champions = (contests.podium(one)[:1] for one in (before, act.contest))
    if champions == former:
        return
    tournament, pair_id = act.tournament, champions[0][0] if champions else None
    tournament.finished_at = timezone.now() if champions else None
    tournament.save(update_fields=["finished_at"])
    honours.award(tournament, pair_id)
    if champions:
        act.log(Event.Kind.WON, pair=pair_id)
