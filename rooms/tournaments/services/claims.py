"""Claims to a walkover that an organiser must judge, since the match may have been played elsewhere."""

from rooms.tournaments.models import Event, Sitting, Tournament
from rooms.tournaments.services import tables
from rooms.tournaments.services.access import Act, hold


def decide_by_themselves(tournament: Tournament, sitting: Sitting) -> bool:
    """Only where being away from this table can mean nothing but absence."""
    return (
        tournament.venue == Tournament.Venue.ONLINE
        and sitting.starts_at is not None
        and not tournament.arrangements.filter(fixture=sitting.fixture).exclude(proposed_by=None).exists()
    )


def waiting_sides(sitting: Sitting) -> frozenset[int]:
    pair_ids = set(sitting.tournament.claims.filter(fixture=sitting.fixture).values_list("pair", flat=True))
    return frozenset(side for side, pair_id in enumerate(sitting.pair_ids) if pair_id in pair_ids)


def refer(act: Act, sitting: Sitting, side: int) -> None:
    pair_id = sitting.pair_ids[side]
    _claim, is_new = act.tournament.claims.get_or_create(fixture=sitting.fixture, pair_id=pair_id)
    if is_new:
        act.log(Event.Kind.CLAIM_REFERRED, act.fixture(sitting.fixture), pair=pair_id)


def turn_down(tournament_id: int, player_id: int, fixture_id: int, pair_id: int) -> None:
    """To grant one, an organiser enters the walkover."""
    with hold(tournament_id, player_id, organiser=True) as act:
        fixture = act.fixture(fixture_id)
        deleted, _by_model = act.tournament.claims.filter(fixture=fixture.id, pair=pair_id).delete()
        if deleted:
            act.log(Event.Kind.CLAIM_REFUSED, fixture, pair=pair_id)
            tables.tell_fixture(act.tournament, fixture.id)
