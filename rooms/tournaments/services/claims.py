"""Claims to a walkover that an organiser must judge, since the match may have been played elsewhere."""

from rooms.tournaments.models import Event, FixtureRoom, Tournament
from rooms.tournaments.services import queries, tables
from rooms.tournaments.services.access import Actor, hold


def decide_by_themselves(tournament: Tournament, fixture_room: FixtureRoom) -> bool:
    """Only where being away from this table can mean nothing but absence."""
    return (
        tournament.venue == Tournament.Venue.ONLINE
        and fixture_room.starts_at is not None
        and not queries.proposals(tournament.pk, fixture_room.fixture)
    )


def sides_of(fixture_room: FixtureRoom) -> tuple[frozenset[int], frozenset[int]]:
    """Those that claim a walkover, and those that have only told that they are waiting."""
    only_waiting = dict(queries.claims(fixture_room.tournament_id, fixture_room.fixture))
    kinds = [only_waiting.get(pair_id) for pair_id in fixture_room.pair_ids]
    claiming, waiting = (frozenset(side for side in (0, 1) if kinds[side] is kind) for kind in (False, True))
    return claiming, waiting


def refer(actor: Actor, fixture_room: FixtureRoom, side: int, *, only_waiting: bool = False) -> None:
    pair_id = fixture_room.pair_ids[side]
    if not only_waiting:
        actor.tournament.claims.filter(fixture=fixture_room.fixture, pair=pair_id, only_waiting=True).delete()
    _claim, is_new = actor.tournament.claims.get_or_create(
        fixture=fixture_room.fixture, pair_id=pair_id, defaults={"only_waiting": only_waiting}
    )
    if is_new:
        kind = Event.Kind.WAITING if only_waiting else Event.Kind.CLAIM_REFERRED
        actor.log(kind, actor.fixture(fixture_room.fixture), pair=pair_id)


def turn_down(tournament_id: int, player_id: int, fixture_id: int, pair_id: int) -> None:
    """To grant one, an organiser enters the walkover."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        fixture = actor.fixture(fixture_id)
        if claim := actor.tournament.claims.filter(fixture=fixture.id, pair=pair_id).first():
            claim.delete()
            if not claim.only_waiting:
                actor.log(Event.Kind.CLAIM_REFUSED, fixture, pair=pair_id)
            tables.tell_fixture(actor.tournament, fixture.id)
