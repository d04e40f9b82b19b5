"""What leaves a tournament's pages: its links, a round as a message, and spreadsheets."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.text import isolated
from rooms.common.invitations import Invitation
from rooms.common.spreadsheets import sheet
from rooms.tournaments.models import Organiser, Tournament
from rooms.tournaments.screens.board import Board, FixtureRow, Sheet
from rooms.tournaments.screens.standings import tables_of


def public_link(request: HttpRequest, tournament: Tournament) -> Invitation:
    entering = not tournament.drawn and tournament.sign_up != Tournament.SignUp.CLOSED
    words = (
        _("Enter %(name)s, our Mus tournament:") if entering else _("Follow %(name)s, our Mus tournament:")
    )
    return Invitation.to(tournament, request, words % {"name": isolated(tournament.name)})


def pair_link(request: HttpRequest, board: Board, pair: int) -> Invitation:
    values = {"name": isolated(board.tournament.name), "pair": board.name_of(pair)}
    words = _("%(name)s: the link for %(pair)s. It is only for your pair.") % values
    return Invitation.to(board.entrants[pair][0], request, words)


def organiser_link(request: HttpRequest, organiser: Organiser) -> Invitation:
    words = _("The secret link for organising %(name)s:") % {"name": isolated(organiser.tournament.name)}
    return Invitation.to(organiser, request, words)


def round_message(board: Board, round_: Sheet, link: str) -> str:
    heading = [f"{isolated(board.tournament.name)} · {round_.name}", round_.time]
    if round_.deadline:
        heading.append(_("Deadline: %(time)s") % {"time": round_.deadline})
    lines = [_in_a_message(line, round_) for line in (*round_.lines, *round_.byes) if not line.fixture.void]
    return "\n\n".join(["\n".join(filter(None, heading)), "\n".join(lines), link])


def results_sheet(board: Board) -> bytes:
    games = _("Games")
    heading = [_("Round"), _("Stage"), _("Pair A"), _("Pair B"), f"{games} A", f"{games} B", _("Notes")]
    lines = (board.line(one) for one in board.fixtures if one.b is not None)
    body = (
        [
            line.fixture.round,
            line.part or line.round,
            *(side.name for side in line.sides),
            *(side.games for side in line.sides),
            line.note,
        ]
        for line in lines
    )
    return sheet(heading, body)


def standings_sheet(board: Board) -> bytes:
    heading = [_("Group"), _("Place"), _("Pair"), _("Matches"), pgettext("matches won", "Wins"), _("Losses")]
    body = (
        [
            *(table.name, place.row.place, place.name, place.row.played, place.row.won, place.row.lost),
            *(place.row.games_for, place.row.games_against, place.note),
        ]
        for table in tables_of(board)
        for place in table.places
    )
    return sheet([*heading, _("Games won"), _("Games lost"), _("Notes")], body)


def _in_a_message(line: FixtureRow, round_: Sheet) -> str:
    where = " · ".join(filter(None, (line.part, line.table, line.time if line.time != round_.time else "")))
    return f"{where}: {line.sentence}" if where else line.sentence
