"""The draws that an organiser makes. Those of later rounds follow from the contest's stored secret."""

import secrets

from msgspec.structs import replace

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Contest
from rooms.tournaments.models import Entrant, Event, Pair, Tournament
from rooms.tournaments.services import club, consent, entries, seats, tables, tournaments
from rooms.tournaments.services.access import Actor, hold


def draw(tournament_id: int, player_id: int) -> None:
    """A second tap finds it made, and changes nothing."""
    club.prepare_seeding(tournament_id)
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        if tournament.drawn:
            return
        if tournament.sign_up == Tournament.SignUp.SINGLES:
            _draw_partners(actor)
        entries.require_partners(tournament)
        pair_ids = list(tournament.pairs.order_by("pk").values_list("pk", flat=True))
        seeded = club.seeding(tournament)
        plan = tournaments.plan_of(tournament)
        contest = contests.draw(plan, pair_ids, secrets.randbits(63), seeded=seeded)
        tournament.store(_numbered_after(contest, tournament.undone_fixtures))
        actor.log(Event.Kind.DRAWN, pairs=len(pair_ids), seeded=bool(seeded))
        if tournament.undone_fixtures:
            # The rounds have kept their times, which may have passed.
            Actor(tournament).log(
                Event.Kind.PAIRED, actor.contest.fixtures[0], fixtures=len(contest.fixtures)
            )
        seats.reseat(tournament)


def draw_partners(tournament_id: int, player_id: int) -> None:
    with hold(tournament_id, player_id, organiser=True) as actor:
        _draw_partners(actor)


def can_be_undone(tournament: Tournament) -> bool:
    if not tournament.contest or any(one.is_entered for one in tournament.contest.fixtures):
        return False
    return not consent.reported(tournament) and not tournament.fixture_rooms.exclude(match=None).exists()


def undo(tournament_id: int, player_id: int, undone_fixtures: int) -> None:
    """`undone_fixtures` is as the page saw it, so that an old tab cannot undo a newer draw."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        if not tournament.drawn or undone_fixtures != tournament.undone_fixtures:
            return
        if not can_be_undone(tournament):
            raise RefusedError(refusals.UNDER_WAY)
        tournament.undone_fixtures, tournament.finished_at = actor.contest.next_id, None
        tournament.save(update_fields=["undone_fixtures", "finished_at"])
        tournament.store(None)
        tournament.arrangements.all().delete()
        tournament.claims.all().delete()
        tables.close_all(tournament)
        seats.reseat(tournament)
        actor.log(Event.Kind.DRAW_UNDONE)


def _numbered_after(contest: Contest, used: int) -> Contest:
    """Or a form left open from an undone draw would give its result to other pairs."""
    fixtures = tuple(replace(one, id=one.id + used) for one in contest.fixtures)
    return replace(contest, fixtures=fixtures, next_id=contest.next_id + used)


def _draw_partners(actor: Actor) -> None:
    alone = entries.without_partner(actor.tournament)
    if len(alone) % 2:
        raise RefusedError(refusals.ODD_ONE, number=len(alone))
    if not alone:
        return
    secrets.SystemRandom().shuffle(alone)
    emptied = [one.pair_id for one in alone[1::2]]
    for first, second in zip(alone[::2], alone[1::2], strict=True):
        second.pair_id = first.pair_id
    Entrant.objects.bulk_update(alone[1::2], ["pair"])
    Pair.objects.filter(pk__in=emptied).delete()
    actor.log(Event.Kind.PARTNERS_DRAWN, players=len(alone))
