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
from rooms.common import rates
from rooms.common.refusals import RefusedError, status_of
from rooms.tournaments import limits, wording
from rooms.tournaments.forms import on_the_clock_of
from rooms.tournaments.models import Tournament
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import public_links, seats
from rooms.tournaments.services.access import Actor
from rooms.tournaments.services.consent import ConsentNeededError, ConsentRequest

View = Callable[..., HttpResponse]
Context = dict[str, Any]

#: Of each kind of consequence, a question names so many.
_NAMED = 70
#: In the session, the code by which the browser last went to an online table, so that it can come back.
CAME_BY = "tournament-code"


def private_form(view: View) -> View:
    """Keeps a view private, and to the methods of a page with forms."""
    return private_page(require_http_methods(["GET", "HEAD", "POST"])(view))


def page(
    name: str, actions: Mapping[str, View] | None = None, *, organiser: bool = False
) -> Callable[[Callable[..., Context]], View]:
    """Makes a view of a function that describes a page. A POST's `do` picks one of `actions`."""

    def decorate(describe: Callable[..., Context]) -> View:
        @private_form
        @wraps(describe)
        def view(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
            actor, refusal = visit(request, code, organiser=organiser), None
            if request.method == "POST" and (action := (actions or {}).get(request.POST.get("do", ""))):
                try:
                    _spend(request, actor)
                    return action(request, actor, **arguments)
                except ConsentNeededError as needed:
                    return _ask(request, visit(request, code), needed.question)
                except RefusedError as error:
                    actor, refusal = visit(request, code, organiser=organiser), error
            if request.method != "POST" and code.lower() != actor.tournament.code:
                return redirect(request.get_full_path().replace(code, actor.tournament.code, 1))
            with on_the_clock_of(actor.tournament):
                board = Board(actor.tournament, actor.pair_id)
                return show(
                    request, actor, name, describe(request, actor, board, **arguments), board, refusal
                )

        view.actions = tuple(actions or ())  # type: ignore[attr-defined]  # The benchmark covers each.
        return view

    return decorate


def visit(request: HttpRequest, code: str, *, organiser: bool = False) -> Actor:
    tournament = Tournament.objects.filter(code=code.lower()).first()
    tournament = tournament or public_links.by_former_code(
        code.lower(), player_id(request), request.session.get(CAME_BY, "")
    )
    tournament = seats.caught_up(tournament)
    request.tournament = tournament  # type: ignore[attr-defined]  # A refusal's page leads back to it.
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
    refusal: RefusedError | None = None,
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
        rates.charge(
            limits.ORGANISER_CHANGES if actor.organiser else limits.PLAYER_CHANGES, player_id(request)
        )
    else:
        rates.charge(limits.ENTRIES, request)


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
        "displaced": [(board.line(one.fixture), one.table) for one in question.displaced],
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
