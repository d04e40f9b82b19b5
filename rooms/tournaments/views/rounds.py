"""One round: its matches, its times, its message and its sheet to print."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.forms import RoundForm, checked, on_the_clock_of
from rooms.tournaments.models import Round
from rooms.tournaments.screens import exports
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import results, schedule
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views import public
from rooms.tournaments.views.access import Context, done, page, player_id, sent


def _set_times(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    with on_the_clock_of(actor.tournament):
        values = checked(RoundForm(request.POST))
    schedule.time_round(actor.tournament.pk, player_id(request), number, **values)
    return done(request, _("Saved."))


def _close(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    results.close_round(actor.tournament.pk, player_id(request), number, request.POST.get("agreed", ""))
    return done(request)


@page("round", {"times": _set_times, "close": _close})
def one_round(request: HttpRequest, actor: Actor, board: Board, number: int) -> Context:
    context, times = _round(request, actor, board, number), board.times.get(number) or Round()
    message = exports.round_message(board, context["sheet"], context["link"].link)
    address = request.build_absolute_uri(request.path)
    whatsapp, whole = exports.round_on_whatsapp(board, context["sheet"], message, address)
    initial = {"starts_at": times.starts_at, "deadline": times.deadline}
    return context | {
        "message": message,
        "whatsapp": whatsapp,
        "shared_whole": whole,
        "form": RoundForm(sent(request, "times"), initial=initial),
        "earlier": number - 1,
        "later": number + 1 if number < _last(board) else 0,
    }


@page("print")
def printable(request: HttpRequest, actor: Actor, board: Board, number: int) -> Context:
    context = _round(request, actor, board, number) | public.terms(actor.tournament)
    return context | {"awaits_tables": exports.awaits_tables(context["sheet"])}


def _round(request: HttpRequest, actor: Actor, board: Board, number: int) -> Context:
    if not actor.contest or not 1 <= number <= _last(board):
        raise RefusedError(refusals.NOT_FOUND)
    return {"sheet": board.sheet(number), "link": exports.public_link(request, actor.tournament)}


def _last(board: Board) -> int:
    assert board.contest
    return board.fixtures[-1].round if board.podium else schedule.last_round(board.contest)
