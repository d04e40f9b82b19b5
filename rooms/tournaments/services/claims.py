"""Claims to a walkover that an organiser must judge, since the match may have been played elsewhere."""

from rooms.tournaments.models import Event, FixtureRoom, Tournament
from rooms.tournaments.services import tables
from rooms.tournaments.services.access import Actor, hold


def decide_by_themselves(tournament: Tournament, fixture_room: FixtureRoom) -> bool:
    """Only where being away from this table can mean nothing but absence."""
    return (
        tournament.venue == Tournament.Venue.ONLINE
        and fixture_room.starts_at is not None
        and not tournament.arrangements.filter(fixture=fixture_room.fixture)
        .exclude(proposed_by=None)
        .exists()
    )


def waiting_sides(fixture_room: FixtureRoom) -> frozenset[int]:
    pair_ids = set(
        fixture_room.tournament.claims.filter(fixture=fixture_room.fixture).values_list("pair", flat=True)
    )
    return frozenset(side for side, pair_id in enumerate(fixture_room.pair_ids) if pair_id in pair_ids)


def refer(actor: Actor, fixture_room: FixtureRoom, side: int) -> None:
    pair_id = fixture_room.pair_ids[side]
    _claim, is_new = actor.tournament.claims.get_or_create(fixture=fixture_room.fixture, pair_id=pair_id)
    if is_new:
        actor.log(Event.Kind.CLAIM_REFERRED, actor.fixture(fixture_room.fixture), pair=pair_id)


def turn_down(tournament_id: int, player_id: int, fixture_id: int, pair_id: int) -> None:
    """To grant one, an organiser enters the walkover."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        fixture = actor.fixture(fixture_id)
        deleted, _by_model = actor.tournament.claims.filter(fixture=fixture.id, pair=pair_id).delete()
        if deleted:
            actor.log(Event.Kind.CLAIM_REFUSED, fixture, pair=pair_id)
            tables.tell_fixture(actor.tournament, fixture.id)
