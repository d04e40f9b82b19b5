"""The link that anyone may follow. Once replaced it leads only those who belong to the new one."""

from django.db.models import Q
from django.urls import reverse

from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.tournaments import refusals
from rooms.tournaments.models import Tournament, new_code
from rooms.tournaments.services import queries, roster, tables
from rooms.tournaments.services.access import hold


def replace(tournament_id: int, player_id: int, old_code: str) -> None:
    """Only the link that they meant, so a second tap does nothing."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        if tournament.code == old_code:
            tournament.former_codes.create(code=old_code)
            Tournament.objects.filter(pk=tournament_id).update(code=new_code())
            tables.tell(tournament.fixture_rooms.filter(current=True))


def first_code(tournament: Tournament) -> str:
    """For a link that is shown to people who may have been shut out since, such as a room's watchers."""
    [code] = queries.first_former_code.first(tournament.pk) or [tournament.code]
    return code


def first_address(tournament: Tournament) -> str:
    return reverse("tournament", args=[first_code(tournament)])


def by_former_code(code: str, player_id: int, known_code: str = "") -> Tournament:
    """For its organisers, its players, the members of its club, and whoever knows its present code."""
    tournament = first_or_refuse(Tournament.objects.filter(former_codes__code=code), refusals.UNKNOWN)
    if known_code == tournament.code:
        return tournament
    theirs = Q(organisers__players=player_id) | Q(entrants__player=player_id, entrants__replaced=False)
    if Tournament.objects.filter(theirs, pk=tournament.pk).exists():
        return tournament
    if roster.active_members(tournament).filter(player=player_id).exists():
        return tournament
    raise RefusedError(refusals.UNKNOWN_LINK)
