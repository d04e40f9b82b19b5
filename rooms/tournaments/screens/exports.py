"""What leaves a tournament's pages: its links, a round as a message, and spreadsheets."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.text import isolated
from rooms.common.invitations import Invitation, whatsapp_link
from rooms.common.spreadsheets import sheet
from rooms.tournaments import limits
from rooms.tournaments.formats.final_places import final_places
from rooms.tournaments.models import Organiser, Tournament
from rooms.tournaments.screens.board import Board
from rooms.tournaments.screens.fixture_rows import FixtureRow, Sheet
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
    """It names every pair that is still in the round."""
    gone = {entry.pair for entry in board.contest.entries if entry.withdrawn} if board.contest else set()
    lines = [
        _in_a_message(line, round_, gone)
        for line in (*round_.lines, *round_.byes)
        if not gone.issuperset(side.pair for side in line.sides) or line.fixture.is_entered
    ]
    note = _("Tables are given as they become free:") + "\n" if awaits_tables(round_) else ""
    return "\n\n".join([_heading(board, round_), "\n".join(lines), note + link])


def round_on_whatsapp(board: Board, round_: Sheet, message: str, page: str) -> tuple[str, bool]:
    """The address that shares it, and whether that has the whole message or only leads to its page."""
    if len(whole := whatsapp_link(message)) <= limits.WHATSAPP_ADDRESS:
        return whole, True
    return whatsapp_link(f"{_heading(board, round_)}\n\n{_('Find your match here:')}\n{page}"), False


def awaits_tables(round_: Sheet) -> bool:
    return any(line.fixture.is_open and not line.table for line in round_.lines)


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
    """Its last two columns are filled once the tournament is over."""
    heading = [_("Group"), _("Place"), _("Pair"), _("Matches"), pgettext("matches won", "Wins"), _("Losses")]
    heading += [_("Games won"), _("Games lost"), _("Notes"), _("Final place"), _("How far they got")]
    final, reached = (final_places(board.contest) if board.contest else {}), _reached(board)
    body = (
        [
            *(table.name, place.row.place, place.name, place.row.played, place.row.won, place.row.lost),
            *(place.row.games_for, place.row.games_against, place.note, final.get(place.row.pair)),
            _("Champions") if final.get(place.row.pair) == 1 else reached.get(place.row.pair, ""),
        ]
        for table in tables_of(board)
        for place in table.places
    )
    return sheet(heading, body)


def _reached(board: Board) -> dict[int | None, str]:
    """By pair, their last round in a bracket that is over."""
    slots = (slot for column in board.bracket if board.podium for slot in column)
    return {side.pair: board.round_name(slot.round) for slot in slots for side in (slot.a, slot.b)}


def _heading(board: Board, round_: Sheet) -> str:
    lines = [f"{isolated(board.tournament.name)} · {round_.name}", round_.time]
    if round_.deadline:
        lines.append(_("Deadline: %(time)s") % {"time": round_.deadline})
    return "\n".join(filter(None, lines))


def _in_a_message(line: FixtureRow, round_: Sheet, gone: set[int]) -> str:
    where = " · ".join(filter(None, (line.part, line.table, line.time if line.time != round_.time else "")))
    sentence = line.sentence
    if line.fixture.void and not line.fixture.is_entered and len(line.sides) == 2:
        staying, going = sorted(line.sides, key=lambda side: side.pair in gone)
        words = _("%(pair)s: no match, since %(rivals)s withdrew")
        sentence = words % {"pair": staying.name, "rivals": going.name}
    return f"{where}: {sentence}" if where else sentence
