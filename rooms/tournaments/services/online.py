"""A fixture's online table: opening it, and taking its result."""

from contextlib import suppress
from datetime import datetime, timedelta

from accounts.models import Player
from games.engine.match import Length
from games.models import Share
from games.state.table import Table
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.services import bookings
from rooms.state.sponsors import REFERRED, BookedSeat, Booking, Sponsor
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.records import ONLINE, Fixture, Result
from rooms.tournaments.formats.results import walkover
from rooms.tournaments.models import Event, FixtureRoom, Tournament
from rooms.tournaments.services import (
    claims,
    consent,
    progress,
    public_links,
    queries,
    schedule,
    seats,
    tables,
)
from rooms.tournaments.services.access import Actor, hold, lock
from stats import careers


def go_to_table(tournament: Tournament, player: Player, fixture_id: int) -> Room:
    """The first of the four to come opens it."""
    fixture_room = _open_fixture_room(tournament, fixture_id) or _open_table(
        tournament.pk, player.pk, fixture_id
    )
    bookings.enter(fixture_room.room_id, player)
    return fixture_room.room


def sponsor_of(room: Room) -> Sponsor | None:
    fixture_room = queries.fixture_room.first(room.pk)
    if fixture_room is None:
        return None
    tournament = fixture_room.tournament
    entrants = queries.entrants(*fixture_room.pair_ids)
    a, b = ([one for one in entrants if one.pair_id == pair_id] for pair_id in fixture_room.pair_ids)
    seated = (a[0], b[0], a[1], b[1])
    starts_at, busy = _after_other_matches(fixture_room)
    referred, waiting = claims.sides_of(fixture_room)
    booking = Booking(
        places=tuple(BookedSeat(one.name, one.player_id) for one in seated),
        watchers=tournament.watchers,
        starts_at=starts_at,
        grace=timedelta(minutes=tournament.grace_minutes),
        decided=not fixture_room.current,
        walkover_for=fixture_room.walkover_for,
        busy=busy,
        on_hold=fixture_room.on_hold and not fixture_room.match_id,
        not_before=None if fixture_room.match_id else fixture_room.not_before,
        claims_decide=claims.decide_by_themselves(tournament, fixture_room),
        referred=referred,
        told_waiting=waiting,
    )
    members = {one.player_id: one.pk for one in seated if one.player_id}
    return Sponsor(tournament.name, public_links.first_address(tournament), members, booking=booking)


def note_deal(room: Room, table: Table) -> None:
    """All four have come, so no claim is left to judge."""
    if fixture_room := _lock_fixture_room(room=room):
        # Two rooms may each have found its pairs free, since neither held the tournament.
        if _after_other_matches(fixture_room)[1]:
            raise RefusedError(refusals.IN_ANOTHER_MATCH)
        fixture_room.match_id = table.match_id
        fixture_room.save(update_fields=["match"])
        fixture_room.tournament.claims.filter(fixture=fixture_room.fixture).delete()
        tables.tell_next([fixture_room])
        seat = fixture_room.tournament.seating.seat_of(fixture_room.fixture)
        if seat is None or seat.table != ONLINE:
            seats.reseat(fixture_room.tournament)


def note_end(table: Table) -> None:
    """A match that was called off leaves its fixture open, for another table."""
    careers.lock_for(table)
    if (fixture_room := _lock_fixture_room(match=table.match_id, current=True)) is None:
        return
    if table.winner is None:
        _conclude(fixture_room)
        seats.reseat(fixture_room.tournament)
        return
    _conclude(fixture_room, replay=Share.objects.create(match_id=table.match_id))
    actor, standing = Actor(fixture_room.tournament), table.standing.after(table.hand, table.rules)
    result = Result(*(standing.vacas if table.rules.length is Length.PARTIDA else standing.games))
    _enter(actor, actor.fixture(fixture_room.fixture), result, Event.Kind.PLAYED_ONLINE)


def note_leaving(table: Table, side: int) -> None:
    careers.lock_for(table)
    if fixture_room := _lock_fixture_room(match=table.match_id, current=True):
        _give_walkover(fixture_room, 1 - side, Event.Kind.LEFT_TABLE)


def note_claim(room: Room, side: int) -> str | None:
    """Answers `REFERRED` if it is for an organiser to judge."""
    if (fixture_room := _lock_fixture_room(room=room, current=True)) is None:
        return None
    if claims.decide_by_themselves(fixture_room.tournament, fixture_room):
        _give_walkover(fixture_room, side, Event.Kind.CLAIMED)
        return None
    claims.refer(Actor(fixture_room.tournament), fixture_room, side)
    return REFERRED


def note_waiting(room: Room, side: int) -> None:
    if fixture_room := _lock_fixture_room(room=room, current=True):
        claims.refer(Actor(fixture_room.tournament), fixture_room, side, only_waiting=True)


def _lock_fixture_room(**where: object) -> FixtureRoom | None:
    """As it is once its tournament is locked, which lasts to the end of the caller's transaction.

    None if something else has decided or deleted it first, which must not undo the match's last call.
    """
    found = FixtureRoom.objects.filter(**where)
    for tournament_id in found.values_list("tournament", flat=True):
        with suppress(RefusedError), lock(tournament_id):
            return found.select_related("tournament").first()
    return None


def _give_walkover(fixture_room: FixtureRoom, side: int, why: Event.Kind) -> None:
    _conclude(fixture_room, walkover_for=side)
    actor = Actor(fixture_room.tournament)
    fixture = actor.fixture(fixture_room.fixture)
    _enter(actor, fixture, walkover(actor.contest, fixture, fixture_room.pair_ids[side]), why)


def _enter(actor: Actor, fixture: Fixture, result: Result, why: Event.Kind) -> None:
    """A refusal would undo the match's last call, so a result that cannot simply enter is put forward."""
    try:
        after = contests.record(actor.contest, fixture.id, result)
    except FormatError:
        after = None
    if after and not consent.needs_an_organiser(actor, after):
        actor.log(why, fixture, result=result)
        progress.move_on(actor, after)
        return
    winners = fixture.a if result.games_a > result.games_b else fixture.b
    proposal = {"proposal": [result.games_a, result.games_b], "proposed_by_id": winners, "disputed": None}
    actor.tournament.arrangements.update_or_create(fixture=fixture.id, defaults=proposal)
    actor.log(why, fixture, result=result, held=True)
    seats.reseat(actor.tournament)


def _conclude(fixture_room: FixtureRoom, **outcome: object) -> None:
    """In one update: after a second, PostgreSQL would check the room's key again."""
    FixtureRoom.objects.filter(pk=fixture_room.pk).update(current=False, **outcome)
    fixture_room.tournament.claims.filter(fixture=fixture_room.fixture).delete()
    tables.tell_next([fixture_room])


def _after_other_matches(fixture_room: FixtureRoom) -> tuple[datetime | None, frozenset[int]]:
    """Its time, put back to the end of its pairs' other matches, and the sides that are still in one."""
    if fixture_room.match_id or not fixture_room.current:
        return fixture_room.starts_at, frozenset()
    pairs, time, busy = list(fixture_room.pair_ids), fixture_room.starts_at, set[int]()
    for a, b, current, ended_at in queries.dealt_to_pairs(*pairs):
        time = time and max(time, ended_at or time)
        busy.update(side for side, pair_id in enumerate(pairs) if current and pair_id in (a, b))
    return time, frozenset(busy)


def _open_fixture_room(tournament: Tournament, fixture_id: int) -> FixtureRoom | None:
    fixture_room = queries.current_room.first(tournament.pk, fixture_id)
    return fixture_room if fixture_room and fixture_room.room.is_open else None


def _open_table(tournament_id: int, player_id: int, fixture_id: int) -> FixtureRoom:
    with hold(tournament_id, player_id) as actor:
        tournament, fixture = actor.tournament, actor.fixture(fixture_id)
        if fixture_room := _open_fixture_room(tournament, fixture_id):
            return fixture_room
        if not fixture.is_open:
            raise RefusedError(refusals.DECIDED)
        if not actor.plays_in(fixture):
            raise RefusedError(refusals.NO_TABLE)
        if tournament.venue == Tournament.Venue.CARDS:
            raise RefusedError(refusals.CARDS_ONLY)
        assert fixture.b is not None
        tournament.fixture_rooms.filter(fixture=fixture_id, current=True).update(current=False)
        turns = seats.Turns(tournament, seats.hall_of(tournament), seats.now())
        return tournament.fixture_rooms.create(
            fixture=fixture_id,
            a_id=fixture.a,
            b_id=fixture.b,
            room=bookings.open_booked_room(tournament.terms_of(fixture)),
            starts_at=schedule.start_of(tournament, fixture),
            on_hold=turns.is_on_hold(fixture),
            not_before=turns.not_before(fixture),
        )
