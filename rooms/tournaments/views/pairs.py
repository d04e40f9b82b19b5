"""The list of pairs, and one pair: its matches, and for its players and the organisers its link and names."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.runtime.worker_views import run_in_worker
from rooms.common import workers
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.screens import entering, exports
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import club, entries, pairs, partners
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views import members
from rooms.tournaments.views.access import Context, done, page, player_id


@run_in_worker(workers.pages)
@page("pairs")
def index(request: HttpRequest, actor: Actor, board: Board) -> Context:
    return {}


def _rename(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    name, entrant_id = request.POST.get("name", ""), number_in(request, "entrant")
    pairs.rename(actor.tournament.pk, player_id(request), pair_id, entrant_id, name)
    return done(request, _("Saved."))


def _rename_team(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    pairs.rename_team(actor.tournament.pk, player_id(request), pair_id, request.POST.get("name", ""))
    return done(request, _("Saved."))


def _substitute(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    name, entrant_id = request.POST.get("name", ""), number_in(request, "entrant")
    pairs.substitute(actor.tournament.pk, player_id(request), pair_id, entrant_id, name)
    return done(request, _("The substitute is in. The pair has a new link to send them."))


def _add_partner(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    entries.add_partner(actor.tournament.pk, player_id(request), pair_id, request.POST.get("name", ""))
    return done(request, _("Saved."))


def _replace_link(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    pairs.replace_link(actor.tournament.pk, player_id(request), pair_id, request.POST.get("secret", ""))
    return done(request, _("The old link no longer works."))


def _withdraw(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    pairs.withdraw(actor.tournament.pk, player_id(request), pair_id, request.POST.get("agreed", ""))
    return done(request)


def _reinstate(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    pairs.reinstate(actor.tournament.pk, player_id(request), pair_id, request.POST.get("agreed", ""))
    return done(request)


def _remove(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    entries.remove(actor.tournament.pk, player_id(request), pair_id, pair_id)
    return done(request, to=reverse("organise", args=[actor.tournament.code]))


def _leave(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    entries.leave(actor.tournament.pk, player_id(request))
    return done(request, _("You are no longer entered."), actor.tournament.get_absolute_url())


def _give_up_name(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    """Back to the pair's link, where they can take the other name."""
    entrant = actor.entrant
    pairs.give_up_name(actor.tournament.pk, player_id(request))
    return done(request, to=(entrant or actor.tournament).get_absolute_url())


_ACTIONS = {
    "rename": _rename,
    "rename-team": _rename_team,
    "substitute": _substitute,
    "add-partner": _add_partner,
    "join-up": members.join_up,
    "part": members.part,
    "replace-link": _replace_link,
    "withdraw": _withdraw,
    "reinstate": _reinstate,
    "remove": _remove,
    "leave": _leave,
    "not-me": _give_up_name,
}


@page("pair", _ACTIONS)
def pair(request: HttpRequest, actor: Actor, board: Board, pair_id: int) -> Context:
    if pair_id not in board.entrants:
        raise RefusedError(refusals.NOT_FOUND)
    entrants, theirs = board.entrants[pair_id], actor.pair_id == pair_id
    drawn = board.contest.entries if board.contest else ()
    context = {
        "name": board.name_of(pair_id),
        "entrants": entrants,
        "team": board.teams.get(pair_id, ""),
        "lines": board.lines_of(pair_id),
        "withdrawn": any(entry.withdrawn for entry in drawn if entry.pair == pair_id),
        "theirs": theirs,
    }
    if actor.organiser or theirs:
        context["pair_link"] = exports.pair_link(request, board, pair_id)
        context["members"] = club.members_behind(actor.tournament, entrants)
        context["offer"] = entering.offer_to(actor)
        context["candidates"] = partners.candidates(actor, pair_id)
        others = [one for one in entrants if one != actor.entrant]
        context["partner_goes"] = not all(entries.stays_alone(actor.tournament, one) for one in others)
    return context
