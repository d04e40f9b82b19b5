"""The pages that anyone with the link can read.

Those that take no form run in a worker, since hundreds of phones may fetch them again after each result.
"""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.guests import acting_player
from games.engine.match import Length
from games.runtime.worker_views import run_in_worker
from rooms.common import polling, rates, workers
from rooms.common.ids import number_in
from rooms.common.names import member_name
from rooms.common.spreadsheets import attachment
from rooms.terms.line import rules_line
from rooms.terms.setup import read_setup
from rooms.tournaments import limits
from rooms.tournaments.formats.records import Format
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.screens import decisions, entering, evening, exports, journal, now, overview, standings
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import entries, partners
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views import members
from rooms.tournaments.views.access import Context, done, page, private_form, visit

EVENTS_A_PAGE = 100
#: The event on which a page fetches itself again.
OUTDATED = "outdated"


def revision_of(code: str) -> int | None:
    return Tournament.objects.filter(code=code.lower()).values_list("revision", flat=True).first()


@require_safe
@never_cache
def news(request: HttpRequest, code: str) -> HttpResponse:
    """Every open page asks this every few seconds, so it is one query and reads no session."""
    revision = revision_of(code)
    if revision is None:
        return HttpResponseClientRefresh()
    return polling.answer(request, revision, lambda: trigger_client_event(HttpResponse(status=204), OUTDATED))


@run_in_worker(workers.pages)
@page("tournament")
def tournament(request: HttpRequest, actor: Actor, board: Board) -> Context:
    context: Context = state(request, board) | terms(actor.tournament) | {"offer": entering.offer_to(actor)}
    if actor.organiser and board.contest:
        context["decisions"] = decisions.of(board)
    if actor.pair_id:
        context["alone"] = len(board.my_entrants) == 1 and actor.tournament.partners_are_chosen
        context["candidates"] = partners.candidates(actor, actor.pair_id) if context["alone"] else []
        context["next"] = overview.next_for(board)
        if _partner_needs_link(actor, board.my_entrants, context["next"]):
            context["partner_link"] = exports.pair_link(request, board, actor.pair_id)
    return context


def _partner_needs_link(actor: Actor, entrants: list[Entrant], next_up: overview.Next) -> bool:
    """After the draw, only to reach an online table."""
    tournament = actor.tournament
    if len(entrants) == 1:
        return tournament.partners_are_chosen
    online = next_up.line and (next_up.line.table_is_open or tournament.venue == Tournament.Venue.ONLINE)
    return not all(one.player_id for one in entrants) and bool(online or not tournament.drawn)


def _sign_up(request: HttpRequest, actor: Actor) -> HttpResponse:
    name = member_name(request.POST.get("name", ""))
    entries.sign_up(actor.tournament.pk, acting_player(request).pk, name, request.POST.get("partner", ""))
    return done(request, to=actor.tournament.get_absolute_url())


@page("enter", {"enter": _sign_up, "member": members.sign_up})
def enter(request: HttpRequest, actor: Actor, board: Board) -> Context:
    return {"offer": entering.offer_to(actor)}


@run_in_worker(workers.pages)
@page("television")
def television(request: HttpRequest, actor: Actor, board: Board) -> Context:
    estimate = now.estimate(board) if board.contest else None
    return state(request, board) | terms(actor.tournament) | {"estimate": estimate}


@run_in_worker(workers.pages)
@page("matches")
def matches(request: HttpRequest, actor: Actor, board: Board) -> Context:
    if len(board.fixtures) <= evening.ALL_AT_ONCE:
        return {"sheets": board.sheets(board.fixtures)}
    numbers = sorted({one.round for one in board.fixtures})
    return {"sheets": [board.sheet(board.current_round)], "numbers": numbers}


@run_in_worker(workers.pages)
@page("log")
def log(request: HttpRequest, actor: Actor, board: Board) -> Context:
    events = Paginator(actor.tournament.events.order_by("-pk"), EVENTS_A_PAGE).get_page(
        number_in(request, "page") if "page" in request.GET else 1
    )
    return {"events": events, "entries": journal.entries_of(board, events)}


@run_in_worker(workers.pages)
@private_form
def download(request: HttpRequest, code: str, name: str) -> HttpResponse:
    board = Board(visit(request, code).tournament)
    rates.charge(limits.DOWNLOADS, request)
    sheet = exports.results_sheet(board) if name == "results" else exports.standings_sheet(board)
    return attachment(f"mus-{name}", sheet)


def state(request: HttpRequest, board: Board) -> Context:
    tournament = board.tournament
    context: Context = {"link": exports.public_link(request, tournament)}
    if board.contest:
        bracket = standings.bracket_of(board, max(0, number_in(request, "from")))
        context |= {
            "evening": evening.of(board),
            "bracket": bracket,
            "bracket_first": bracket and board.current_round >= board.bracket[0][0].round,
            "tables": [] if board.contest.plan.format is Format.KNOCKOUT else standings.tables_of(board),
        }
    return context


def terms(tournament: Tournament) -> Context:
    rules, final = read_setup(tournament.setup).rules, tournament.final_setup
    return {
        "terms": rules_line(rules),
        "in_vacas": rules.length is Length.PARTIDA,
        "final_terms": rules_line(read_setup(final).rules) if final else "",
    }
