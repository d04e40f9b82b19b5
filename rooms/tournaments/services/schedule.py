"""When rounds and fixtures are played, and at which table."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.formats import moving
from rooms.tournaments.formats.outlook import outlook
from rooms.tournaments.formats.records import Contest, Fixture, Seating
from rooms.tournaments.models import Arrangement, Event, Round, Tournament
from rooms.tournaments.services import consent, seats, tables
from rooms.tournaments.services.access import Actor, hold


def last_round(contest: Contest) -> int:
    """The latest that there can be."""
    return max(contest.fixtures[-1].round, outlook(contest.plan, len(contest.entries)).rounds[1])


def time_round(
    tournament_id: int,
    player_id: int,
    number: int,
    starts_at: datetime | None,
    deadline: datetime | None,
    every_days: int | None = None,
) -> None:
    """With `every_days`, each later round gets these times so many days after the one before."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament, last = actor.tournament, last_round(actor.contest)
        if not 1 <= number <= last:
            raise RefusedError(refusals.NOT_FOUND)
        if starts_at and deadline and deadline < starts_at:
            raise RefusedError(refusals.DEADLINE_FIRST)
        zone, numbers = ZoneInfo(tournament.time_zone), range(number, (last if every_days else number) + 1)

        def shifted(time: datetime | None, later: int) -> datetime | None:
            # On the tournament's clock, so that summer time moves nothing.
            return (
                time.astimezone(zone) + timedelta(days=(later - number) * (every_days or 0)) if time else None
            )

        wanted = [
            (one, shifted(starts_at, one), shifted(deadline, one)) for one in numbers if starts_at or deadline
        ]
        rows = tournament.rounds.filter(number__range=(numbers[0], numbers[-1])).order_by("number")
        if list(rows.values_list("number", "starts_at", "deadline")) == wanted:
            return
        rows.delete()
        Round.objects.bulk_create(
            Round(tournament=tournament, number=one, starts_at=start, deadline=end)
            for one, start, end in wanted
        )
        actor.log(
            Event.Kind.ROUND_TIMED, round=number, starts_at=starts_at, deadline=deadline, days=every_days
        )
        seats.reseat(tournament)
        retime_tables(actor)


def move_fixture(
    tournament_id: int,
    player_id: int,
    fixture_id: int,
    starts_at: datetime | None,
    table: int | None,
    agreed: str = "",
) -> None:
    """With None it has its round's time, or the table that it would have anyway. A swap is asked about."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament, fixture = actor.tournament, actor.fixture(fixture_id)
        if not fixture.is_open:
            raise RefusedError(refusals.DECIDED)
        own, _created = tournament.arrangements.get_or_create(fixture=fixture.id)
        shown = table_shown(tournament, fixture, own)
        if (own.starts_at, shown) == (starts_at, table):
            return
        own.starts_at, own.table = starts_at, own.table if table == shown else None
        own.save()
        actor.log(Event.Kind.FIXTURE_MOVED, fixture, starts_at=starts_at, table=table)
        moved = None if table == shown else _give_table(actor, fixture, table, agreed)
        seats.reseat(tournament, moved=moved)
        retime_tables(actor)


def start_now(tournament_id: int, player_id: int, fixture_id: int) -> None:
    """Gives a time to a match that has none, so that the grace period runs for a pair that is waiting."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament, fixture = actor.tournament, actor.fixture(fixture_id)
        if not fixture.is_open:
            raise RefusedError(refusals.DECIDED)
        if start_of(tournament, fixture) is None:
            now = seats.moment(seats.now())
            own, _created = tournament.arrangements.update_or_create(
                fixture=fixture.id, defaults={"starts_at": now}
            )
            actor.log(
                Event.Kind.FIXTURE_MOVED, fixture, starts_at=now, table=table_shown(tournament, fixture, own)
            )
            seats.reseat(tournament)
            retime_tables(actor)


def table_shown(tournament: Tournament, fixture: Fixture, own: Arrangement) -> int | None:
    """In the form that moves it: the real table at which it is, or else any that was chosen for it."""
    seat = tournament.seating.seat_of(fixture.id)
    return (seat.table or None) if seat else own.table


def _give_table(actor: Actor, fixture: Fixture, table: int | None, agreed: str) -> Seating | None:
    tournament, hall = actor.tournament, seats.hall_of(actor.tournament)
    wanted = table or (hall.by_rounds and fixture.id not in hall.dealt and hall.fixed_table(fixture))
    if hall.online or not wanted:
        return None
    if not hall.has_table(wanted):
        raise RefusedError(refusals.NO_SUCH_TABLE, count=hall.tables)
    if fixture.id in hall.dealt:
        raise RefusedError(refusals.BEING_PLAYED)
    move = moving.move(actor.contest, tournament.seating, hall, seats.now(), fixture, wanted)
    if any(one.fixture.id in hall.dealt for one in move.displaced):
        raise RefusedError(refusals.PLAYING_ONLINE)
    consent.ask(consent.ConsentRequest(displaced=move.displaced), agreed)
    for fixture_id, number in move.own_tables.items():
        tournament.arrangements.update_or_create(fixture=fixture_id, defaults={"table": number})
    for one in move.displaced:
        start = hall.own_starts.get(one.fixture.id)
        actor.log(
            Event.Kind.FIXTURE_MOVED, one.fixture, starts_at=start and seats.moment(start), table=one.table
        )
    return move.seating


def retime_tables(actor: Actor) -> None:
    changed = []
    for fixture_room in actor.tournament.fixture_rooms.filter(current=True, match=None):
        time = start_of(actor.tournament, actor.fixture(fixture_room.fixture))
        if time != fixture_room.starts_at:
            fixture_room.starts_at = time
            fixture_room.save(update_fields=["starts_at"])
            changed.append(fixture_room)
    actor.tournament.claims.filter(fixture__in=[one.fixture for one in changed], only_waiting=True).delete()
    tables.tell_time([one.room_id for one in changed])


def start_of(tournament: Tournament, fixture: Fixture) -> datetime | None:
    """Never before it could be played, or a round that runs late would begin with walkovers."""
    own = tournament.arrangements.filter(fixture=fixture.id).values_list("starts_at", flat=True).first()
    time = own or tournament.rounds.filter(number=fixture.round).values_list("starts_at", flat=True).first()
    if time is None:
        return None
    if tournament.by_rounds and (seat := tournament.seating.seat_of(fixture.id)):
        time = max(time, seats.moment(seat.since))
    paired = tournament.events.filter(kind=Event.Kind.PAIRED, fixture__lte=fixture.id).order_by("fixture")
    reopened = tournament.events.filter(
        Q(kind=Event.Kind.CLEARED, fixture=fixture.id)
        | Q(Q(details__pair=fixture.a) | Q(details__pair=fixture.b), kind=Event.Kind.REINSTATED)
    )
    return max([time, paired.values_list("at", flat=True).last() or time, *(one.at for one in reopened)])
