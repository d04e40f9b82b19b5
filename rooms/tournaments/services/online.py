"""A fixture's online table: opening it, and taking its result."""

from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from accounts.models import Player
from games.engine.match import Length
from games.models import Share
from games.state.purpose import Purpose
from games.state.table import Table
from rooms.models import Room
from rooms.patrons import REFERRED, Booking, Patron, Place
from rooms.refusals import RoomRefusedError
from rooms.services import bookings
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.records import Fixture, Result
from rooms.tournaments.models import Event, Sitting, Tournament
from rooms.tournaments.services import claims, consent, progress, schedule, tables
from rooms.tournaments.services.access import Act, hold, lock
from stats import careers


def go_to_table(tournament: Tournament, player: Player, fixture_id: int) -> Room:
    """The first of the four to come opens it."""
    sitting = _open_sitting(tournament, fixture_id) or _open_table(tournament.pk, player.pk, fixture_id)
    bookings.enter(sitting.room_id, player)
    return sitting.room


def patron_of(room: Room) -> Patron | None:
    sitting = (
        Sitting.objects.filter(room=room).select_related("tournament").defer("tournament__drawn").first()
    )
    if sitting is None:
        return None
    tournament = sitting.tournament
    entrants = tournament.entrants.playing().filter(pair__in=sitting.pair_ids)
    a, b = ([one for one in entrants if one.pair_id == pair_id] for pair_id in sitting.pair_ids)
    seated = (a[0], b[0], a[1], b[1])
    starts_at, busy = _after_other_matches(sitting)
    booking = Booking(
        places=tuple(Place(one.name, one.player_id) for one in seated),
        watchers=tournament.watchers,
        starts_at=starts_at,
        grace=timedelta(minutes=tournament.grace_minutes),
        decided=not sitting.current,
        walkover_for=sitting.walkover_for,
        busy=busy,
        claims_decide=claims.decide_by_themselves(tournament, sitting),
        referred=claims.waiting_sides(sitting),
    )
    members = {one.player_id: one.pk for one in seated if one.player_id}
    return Patron(tournament.name, tournament.get_absolute_url(), members, booking=booking)


def note_deal(room: Room, table: Table) -> None:
    """All four have come, so no claim is left to judge."""
    if sitting := _lock_sitting(room=room):
        sitting.match_id = table.match_id
        sitting.save(update_fields=["match"])
        sitting.tournament.claims.filter(fixture=sitting.fixture).delete()
        tables.tell_next([sitting])


def note_end(table: Table) -> None:
    """A match that was called off leaves its fixture open, for another table."""
    careers.lock_for(table)
    if (sitting := _lock_sitting(match=table.match_id, current=True)) is None:
        return
    if table.winner is None:
        _conclude(sitting)
        return
    _conclude(sitting, replay=Share.objects.create(match_id=table.match_id))
    act, standing = Act(sitting.tournament), table.standing.after(table.hand, table.rules)
    result = Result(*(standing.vacas if table.rules.length is Length.PARTIDA else standing.games))
    _enter(act, act.fixture(sitting.fixture), result, Event.Kind.PLAYED_ONLINE)


def note_leaving(table: Table, side: int) -> None:
    careers.lock_for(table)
    if sitting := _lock_sitting(match=table.match_id, current=True):
        _give_walkover(sitting, 1 - side, Event.Kind.LEFT_TABLE)


def note_claim(room: Room, side: int) -> str | None:
    """Answers `REFERRED` if it is for an organiser to judge."""
    if (sitting := _lock_sitting(room=room, current=True)) is None:
        return None
    if claims.decide_by_themselves(sitting.tournament, sitting):
        _give_walkover(sitting, side, Event.Kind.CLAIMED)
        return None
    claims.refer(Act(sitting.tournament), sitting, side)
    return REFERRED


def _lock_sitting(**where: object) -> Sitting | None:
    """As it is once its tournament is locked, which lasts to the end of the caller's transaction.

    None if something else has decided or deleted it first, which must not undo the match's last call.
    """
    found = Sitting.objects.filter(**where)
    for tournament_id in found.values_list("tournament", flat=True):
        with suppress(RoomRefusedError), lock(tournament_id):
            return found.select_related("tournament").first()
    return None


def _give_walkover(sitting: Sitting, side: int, why: Event.Kind) -> None:
    _conclude(sitting, walkover_for=side)
    act = Act(sitting.tournament)
    fixture = act.fixture(sitting.fixture)
    _enter(act, fixture, contests.walkover(act.contest, fixture, sitting.pair_ids[side]), why)


def _enter(act: Act, fixture: Fixture, result: Result, why: Event.Kind) -> None:
    """A refusal would undo the match's last call, so a result that cannot simply enter is put forward."""
    try:
        after = contests.record(act.contest, fixture.id, result)
    except FormatError:
        after = None
    if after and not consent.needs_an_organiser(act, after):
        act.log(why, fixture, result=result)
        progress.move_on(act, after)
        return
    winners = fixture.a if result.games_a > result.games_b else fixture.b
    proposal = {"proposal": [result.games_a, result.games_b], "proposed_by_id": winners}
    act.tournament.arrangements.update_or_create(fixture=fixture.id, defaults=proposal)
    act.log(why, fixture, result=result, held=True)


def _conclude(sitting: Sitting, **outcome: object) -> None:
    """In one update: after a second, PostgreSQL would check the room's key again."""
    Sitting.objects.filter(pk=sitting.pk).update(current=False, **outcome)
    sitting.tournament.claims.filter(fixture=sitting.fixture).delete()
    tables.tell_next([sitting])


def _after_other_matches(sitting: Sitting) -> tuple[datetime | None, frozenset[int]]:
    """Its time, put back to the end of its pairs' other matches, and the sides that are still in one."""
    if sitting.starts_at is None or sitting.match_id or not sitting.current:
        return sitting.starts_at, frozenset()
    pairs, time, busy = list(sitting.pair_ids), sitting.starts_at, set[int]()
    others = tables.of_pairs(pairs).exclude(match=None)
    for a, b, current, ended_at in others.values_list("a", "b", "current", "match__ended_at"):
        time = max(time, ended_at or time)
        busy.update(side for side, pair_id in enumerate(pairs) if current and pair_id in (a, b))
    return time, frozenset(busy)


def _open_sitting(tournament: Tournament, fixture_id: int) -> Sitting | None:
    sitting = tournament.sittings.filter(fixture=fixture_id, current=True).select_related("room").first()
    return sitting if sitting and sitting.room.is_open else None


def _open_table(tournament_id: int, player_id: int, fixture_id: int) -> Sitting:
    with hold(tournament_id, player_id) as act:
        tournament, fixture = act.tournament, act.fixture(fixture_id)
        if sitting := _open_sitting(tournament, fixture_id):
            return sitting
        if not fixture.is_open:
            raise RoomRefusedError(refusals.DECIDED)
        if not act.plays_in(fixture):
            raise RoomRefusedError(refusals.NO_TABLE)
        if tournament.venue == Tournament.Venue.CARDS:
            raise RoomRefusedError(refusals.CARDS_ONLY)
        assert fixture.b is not None
        tournament.sittings.filter(fixture=fixture_id, current=True).update(current=False)
        return tournament.sittings.create(
            fixture=fixture_id,
            a_id=fixture.a,
            b_id=fixture.b,
            room=bookings.open_booked_room(replace(tournament.terms_of(fixture), purpose=Purpose.FIXTURE)),
            starts_at=schedule.start_of(tournament, fixture),
        )
