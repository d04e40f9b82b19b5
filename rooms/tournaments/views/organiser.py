"""The organiser's page: the entries and the draw, and then the matches."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from rooms.common.ids import number_in
from rooms.tournaments import wording
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.outlook import outlook
from rooms.tournaments.screens import decisions, entering, evening, exports, now, standings
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import draws, entries
from rooms.tournaments.services.access import Actor, refusal_for
from rooms.tournaments.views import members, pasted_list, public
from rooms.tournaments.views.access import Context, done, page, player_id, visit


def _draw(request: HttpRequest, actor: Actor) -> HttpResponse:
    draws.draw(actor.tournament.pk, player_id(request))
    return done(request, _("The draw is made."))


def _draw_partners(request: HttpRequest, actor: Actor) -> HttpResponse:
    draws.draw_partners(actor.tournament.pk, player_id(request))
    return done(request)


def _undo_draw(request: HttpRequest, actor: Actor) -> HttpResponse:
    draws.undo(actor.tournament.pk, player_id(request), number_in(request, "undone"))
    withdrawn = [one.pair for one in actor.contest.entries if one.withdrawn] if actor.tournament.drawn else []
    if not withdrawn or visit(request, actor.tournament.code).tournament.drawn:
        return done(request)
    names = ", ".join(map(Board(actor.tournament).name_of, withdrawn))
    return done(
        request, _("Withdrawn, but entered again until you remove them: %(pairs)s.") % {"pairs": names}
    )


def _remove_all(request: HttpRequest, actor: Actor) -> HttpResponse:
    entries.remove(actor.tournament.pk, player_id(request), 0, number_in(request, "last"))
    return done(request)


_ACTIONS = {
    "paste": pasted_list.paste,
    "add": pasted_list.add_corrected,
    "tick": members.add_ticked,
    "draw": _draw,
    "draw-partners": _draw_partners,
    "undo-draw": _undo_draw,
    "remove-all": _remove_all,
}


@page("organise", _ACTIONS, organiser=True)
def organise(request: HttpRequest, actor: Actor, board: Board) -> Context:
    context = public.terms(actor.tournament) | {"link": exports.public_link(request, actor.tournament)}
    context["offer"] = entering.offer_to(actor)
    context["estimate"] = now.estimate(board)
    context["ticked"] = request.POST.getlist("member")
    return context | (_matches(board) if board.contest else _entries(board))


def _entries(board: Board) -> Context:
    tournament = board.tournament
    context: Context = {
        "alone": sum(len(entrants) == 1 for entrants in board.entrants.values()),
        "last_pair": max(board.entrants, default=0),
        "takes_pairs": True,
    }
    try:
        context["outlook"] = wording.outlook_line(
            outlook(tournament.plan, entries.pairs_expected(tournament))
        )
    except FormatError as error:
        context["obstacle"] = refusal_for(error).message
    return context


def _matches(board: Board) -> Context:
    assert board.contest
    to_decide = decisions.of(board)
    lead, rest = evening.for_organiser(board, to_decide.lines)
    return {
        "decisions": to_decide,
        "evening": lead,
        "rest": rest,
        "needs_dates": now.needs_dates(board),
        "tables": standings.tables_of(board),
        "takes_pairs": contests.may_enter_late(board.contest),
        "can_undo": draws.can_be_undone(board.tournament),
    }
