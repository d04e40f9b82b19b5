"""When rounds and fixtures are played, and at which table."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.formats.outlook import outlook
from rooms.tournaments.formats.records import Contest, Fixture
from rooms.tournaments.models import Event, Round, Tournament
from rooms.tournaments.services import seats, tables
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
        retime_tables(actor)
        seats.reseat(tournament)


def move_fixture(
    tournament_id: int, player_id: int, fixture_id: int, starts_at: datetime | None, table: int | None
) -> None:
    """With None it has its round's time, or the table that the draw gave it."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        fixture = actor.fixture(fixture_id)
        arrangement, _created = actor.tournament.arrangements.get_or_create(fixture=fixture.id)
        if (arrangement.starts_at, arrangement.table) == (starts_at, table):
            return
        arrangement.starts_at, arrangement.table = starts_at, table
        arrangement.save()
        actor.log(Event.Kind.FIXTURE_MOVED, fixture, starts_at=starts_at, table=table)
        retime_tables(actor)


def retime_tables(actor: Actor) -> None:
    for fixture_room in actor.tournament.fixture_rooms.filter(current=True, match=None):
        time = start_of(actor.tournament, actor.fixture(fixture_room.fixture))
        if time != fixture_room.starts_at:
            fixture_room.starts_at = time
            fixture_room.save(update_fields=["starts_at"])
            tables.tell([fixture_room])


def start_of(tournament: Tournament, fixture: Fixture) -> datetime | None:
    """Never before it could be played, or a round that runs late would begin with walkovers."""
    own = tournament.arrangements.filter(fixture=fixture.id).values_list("starts_at", flat=True).first()
    time = own or tournament.rounds.filter(number=fixture.round).values_list("starts_at", flat=True).first()
    if time is None:
        return None
    paired = tournament.events.filter(kind=Event.Kind.PAIRED, fixture__lte=fixture.id).order_by("fixture")
    reopened = tournament.events.filter(
        Q(kind=Event.Kind.CLEARED, fixture=fixture.id)
        | Q(Q(details__pair=fixture.a) | Q(details__pair=fixture.b), kind=Event.Kind.REINSTATED)
    )
    return max([time, paired.values_list("at", flat=True).last() or time, *(one.at for one in reopened)])
