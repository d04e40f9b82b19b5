"""From an address to its tournament, and from a form to the action that it names."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import known_player
from accounts.privacy import private_page
from rooms import limits as rates
from rooms.clubs.views.access import spend
from rooms.common.error_pages import explaining
from rooms.refusals import TOO_FAST, RoomRefusedError
from rooms.tournaments import limits, refusals, wording
from rooms.tournaments.formats.errors import Problem
from rooms.tournaments.forms import on_the_clock_of
from rooms.tournaments.models import Tournament
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services.access import Actor
from rooms.tournaments.services.consent import ConsentNeededError, ConsentRequest

View = Callable[..., HttpResponse]
Context = dict[str, Any]

_STATUSES = (
    (refusals.UNKNOWN, 404),
    (refusals.UNKNOWN_LINK, 404),
    (refusals.NOT_FOUND, 404),
    (refusals.OF_PROBLEM[Problem.UNKNOWN_FIXTURE], 404),
    (refusals.ORGANISERS_ONLY, 403),
    (refusals.FOUNDER_ONLY, 403),
    (refusals.NOT_YOUR_PAIR, 403),
    (refusals.CHANGED_MEANWHILE, 409),
    (refusals.DECIDED, 409),
    (TOO_FAST, 429),
)
#: Of each kind of consequence, a question names so many.
_NAMED = 70


def status_of(refusal: RoomRefusedError | None) -> int:
    if refusal is None:
        return 200
    return next((status for reason, status in _STATUSES if reason is refusal.reason), 400)


def _refused(request: HttpRequest, refusal: RoomRefusedError) -> HttpResponse:
    code = request.resolver_match.kwargs.get("code", "") if request.resolver_match else ""
    home = Tournament.objects.filter(code=code.lower()).only("code", "name").first()
    context = {"message": refusal.message, "tournament": home}
    return render(request, "tournaments/refused.html", context, status=status_of(refusal))


def explained(view: View) -> View:
    return private_page(require_http_methods(["GET", "HEAD", "POST"])(explaining(view, _refused)))


def page(
    name: str, actions: Mapping[str, View] | None = None, *, organiser: bool = False
) -> Callable[[Callable[..., Context]], View]:
    """Makes a view of a function that describes a page. A POST's `do` picks one of `actions`."""

    def decorate(describe: Callable[..., Context]) -> View:
        @explained
        @wraps(describe)
        def view(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
            actor, refusal = visit(request, code, organiser=organiser), None
            if request.method == "POST" and (action := (actions or {}).get(request.POST.get("do", ""))):
                try:
                    _spend(request, actor)
                    return action(request, actor, **arguments)
                except ConsentNeededError as needed:
                    return _ask(request, visit(request, code), needed.question)
                except RoomRefusedError as error:
                    actor, refusal = visit(request, code, organiser=organiser), error
            with on_the_clock_of(actor.tournament):
                board = Board(actor.tournament, actor.pair_id)
                return show(
                    request, actor, name, describe(request, actor, board, **arguments), board, refusal
                )

        return view

    return decorate


def visit(request: HttpRequest, code: str, *, organiser: bool = False) -> Actor:
    tournament = Tournament.objects.filter(code=code.lower()).first()
    if tournament is None:
        raise RoomRefusedError(refusals.UNKNOWN)
    actor = Actor.of(tournament, player_id(request) or None)
    if organiser:
        actor.require_organiser()
    return actor


def show(
    request: HttpRequest,
    actor: Actor,
    name: str,
    context: Context,
    board: Board,
    refusal: RoomRefusedError | None = None,
) -> HttpResponse:
    frame = {
        "tournament": actor.tournament,
        "me": actor,
        "board": board,
        "refusal": refusal,
        "typed": request.POST,
    }
    frame["format"] = wording.FORMATS[actor.tournament.plan.format]
    return render(request, f"tournaments/{name}.html", frame | context, status=status_of(refusal))


def player_id(request: HttpRequest) -> int:
    """0, which is nobody's, for a browser with no player."""
    player = known_player(request)
    return player.pk if player else 0


def sent(request: HttpRequest, action: str) -> Any:
    """What was typed, if it was in that action's form."""
    return request.POST if request.POST.get("do") == action else None


def done(request: HttpRequest, news: str = "", to: str = "") -> HttpResponse:
    if news:
        messages.success(request, news, extra_tags="tournament")
    return redirect(to or request.path)


def _spend(request: HttpRequest, actor: Actor) -> None:
    if actor.organiser or actor.entrant:
        spend(limits.ORGANISER_CHANGES if actor.organiser else limits.PLAYER_CHANGES, player_id(request))
    else:
        spend(limits.ENTRIES, rates.address_of(request))


def _ask(request: HttpRequest, actor: Actor, question: ConsentRequest) -> HttpResponse:
    board = Board(actor.tournament, actor.pair_id)
    kinds = {
        "played": [one for one in question.dropped if one.result],
        "unplayed": [one for one in question.dropped if not one.result],
        "added": question.added,
        "altered": question.altered,
        "interrupted": question.interrupted,
    }
    context = {
        "question": question,
        "lines": {kind: [board.line(one) for one in some[:_NAMED]] for kind, some in kinds.items()},
        "more": {kind: max(0, len(some) - _NAMED) for kind, some in kinds.items()},
        "dethroned": question.dethroned and board.name_of(question.dethroned),
        "withdrawing": question.withdrawing and board.name_of(question.withdrawing),
        "fields": [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in ("agreed", "csrfmiddlewaretoken")
        ],
    }
    return show(request, actor, "consent", context, board)
