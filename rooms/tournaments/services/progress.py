"""Storing a contest that has moved on, and all that follows from that."""

from django.utils import timezone
from msgspec.structs import replace

from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Contest, Ending
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.services import club, honours, schedule, seats, tables
from rooms.tournaments.services.access import Actor


def move_on(actor: Actor, after: Contest) -> None:
    tournament, before, by_itself = actor.tournament, actor.contest, Actor(actor.tournament)
    changes = contests.changes(before, after)
    tournament.store(after)
    for fixture in changes.dropped:
        if fixture.result and fixture.result.ending is not Ending.WITHDRAWAL:
            by_itself.log(Event.Kind.DROPPED, fixture, result=fixture.result)
            club.count(actor, replace(fixture, result=None))
    if matches := [one for one in changes.added if one.b is not None]:
        by_itself.log(Event.Kind.PAIRED, min(matches, key=lambda one: one.id), fixtures=len(matches))
    for old, new in changes.altered:
        if old.result != new.result:
            club.count(actor, new)
    closed = {one.id for one in changes.dropped} | {
        new.id for _old, new in changes.altered if not new.is_open
    }
    _settle(tournament, closed)
    if any(old.round != new.round for old, new in changes.altered):
        schedule.retime_tables(actor)
    if any(old.final != new.final for old, new in changes.altered):
        tables.tell_terms(tournament)
    seats.reseat(tournament, [new for old, new in changes.altered if old.result != new.result])
    _crown(by_itself, before)


def _settle(tournament: Tournament, fixture_ids: set[int]) -> None:
    """There may be thousands of ids, and there are few rows."""
    proposed = tournament.arrangements.exclude(proposed_by=None)
    stale = fixture_ids.intersection(proposed.values_list("fixture", flat=True))
    proposed.filter(fixture__in=stale).update(proposal=None, proposed_by=None, disputed=None)
    claimed = fixture_ids.intersection(tournament.claims.values_list("fixture", flat=True))
    tournament.claims.filter(fixture__in=claimed).delete()
    tables.retire(
        [one for one in tournament.fixture_rooms.filter(current=True) if one.fixture in fixture_ids]
    )


def _crown(actor: Actor, before: Contest) -> None:
    former, champions = (contests.podium(one)[:1] for one in (before, actor.contest))
    if champions == former:
        return
    tournament, pair_id = actor.tournament, champions[0][0] if champions else None
    tournament.finished_at = timezone.now() if champions else None
    tournament.save(update_fields=["finished_at"])
    honours.award(tournament, pair_id)
    if champions:
        actor.log(Event.Kind.WON, pair=pair_id)
