"""How many tables there are, how they are given out, and the hours of the evening."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.changes import changes_in
from rooms.tournaments.forms import TablesForm, checked, on_the_clock_of
from rooms.tournaments.screens import now
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import tournaments
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views.access import Context, done, page, player_id, sent


def _form(request: HttpRequest, actor: Actor) -> TablesForm:
    initial = {name: getattr(actor.tournament, name) for name in TablesForm.base_fields}
    return TablesForm(sent(request, "tables"), initial=initial)


def _save(request: HttpRequest, actor: Actor) -> HttpResponse:
    with on_the_clock_of(actor.tournament):
        checked(form := _form(request, actor))
    changes = changes_in(form)
    if changes.get("by_rounds", False) is None:
        del changes["by_rounds"]
    tournaments.configure(actor.tournament.pk, player_id(request), changes)
    return done(request, _("Saved."), reverse("organise", args=[actor.tournament.code]))


@page("tables", {"tables": _save}, organiser=True)
def tables(request: HttpRequest, actor: Actor, board: Board) -> Context:
    return {"form": _form(request, actor), "estimate": now.estimate(board)}
