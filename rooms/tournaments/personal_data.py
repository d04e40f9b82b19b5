"""A player's part in tournaments: exporting it, merging it with another's, and deleting it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.registry import Handover, Holding, Part, Stage
from accounts.text import isolated, one_line
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import public_links, roster, tables, tournaments
from rooms.tournaments.services.access import lock


def _holdings(player: Player) -> Iterator[Holding]:
    for tournament in Tournament.objects.filter(pk__in=_tournaments_of(player.pk)).order_by("pk"):
        if tournament.organisers.filter(players=player).exists():
            words = _("The tournament “%(name)s”, as an organiser")
        else:
            words = _("The tournament “%(name)s”, as a player")
        yield Holding(words % {"name": isolated(tournament.name)}, _is_nobody_elses(tournament, player.pk))


def _export(player: Player) -> dict[str, Any]:
    """Without the secret links, since the file may be passed on."""
    organising = player.organising.select_related("tournament").order_by("pk")
    return {
        "tournaments": [_entry(one) for one in player.entries.select_related("tournament").order_by("pk")],
        "tournaments_organised": [
            {
                "tournament": one.tournament.name,
                "page": one.tournament.get_absolute_url(),
                "organiser": one.number,
            }
            for one in organising
        ],
    }


def _merge(handover: Handover) -> None:
    """Doing it again changes nothing. Where both are entered, the source's entry becomes just a name."""
    source_id, target_id = handover.source, handover.target
    for tournament_id in _tournaments_of(source_id):
        with lock(tournament_id) as tournament:
            for organiser in tournament.organisers.filter(players=source_id):
                organiser.players.remove(source_id)
                organiser.players.add(target_id)
            playing = tournament.entrants.playing()
            for entrant in playing.filter(player=source_id):
                tables.tell_pair(entrant.pair)
            if playing.filter(player=target_id).exists():
                playing.filter(player=source_id).update(player=None)
            tournament.entrants.filter(player=source_id).update(player=target_id)
            if member := roster.member_with(tournament, target_id):
                roster.recognise(tournament, member)


def _erase(handover: Handover) -> None:
    """Their pair and its results stay, without their name. A tournament that is nobody else's goes."""
    player_id = handover.source
    for tournament_id in _tournaments_of(player_id):
        with lock(tournament_id) as tournament:
            for organiser in tournament.organisers.filter(players=player_id):
                organiser.players.remove(player_id)
            for entrant in tournament.entrants.filter(player=player_id):
                roster.forget(entrant)
            if _is_nobody_elses(tournament, player_id):
                tournaments.remove(tournament)


def _is_nobody_elses(tournament: Tournament, player_id: int) -> bool:
    organisers = tournament.organisers.values_list("players", flat=True)
    return {*organisers, *tournament.entrants.values_list("player", flat=True)} <= {None, player_id}


def _tournaments_of(player_id: int) -> list[int]:
    theirs = Tournament.objects.filter(Q(organisers__players=player_id) | Q(entrants__player=player_id))
    return sorted(set(theirs.values_list("pk", flat=True)))


def _entry(entrant: Entrant) -> dict[str, Any]:
    board = Board(tournament := entrant.tournament)
    return {
        "tournament": tournament.name,
        "page": public_links.first_address(tournament) if entrant.replaced else tournament.get_absolute_url(),
        "name": entrant.name,
        "pair": one_line(board.name_of(entrant.pair_id)),
        "name_in_the_club": entrant.member.name if entrant.member else None,
        "replaced": entrant.replaced,
        "results": [
            {
                "round": line.fixture.round,
                "pairs": [one_line(side.name) for side in line.sides],
                "games": [side.games for side in line.sides],
                "ending": line.fixture.result.ending,
            }
            for line in board.lines_of(entrant.pair_id)
            if line.fixture.result
        ],
    }


PART = Part(holdings=_holdings, export=_export, merge={Stage.GROUPS: _merge}, erase={Stage.GROUPS: _erase})
