"""What organisers choose for the whole tournament, and who they are."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.changes import changes_in
from rooms.terms.forms import SetupForm
from rooms.terms.setup import read_setup
from rooms.tournaments.forms import OptionsForm, PlanForm, checked
from rooms.tournaments.screens import exports
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import organisers, public_links, tournaments
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views import public
from rooms.tournaments.views.access import Context, done, page, player_id, sent


def _rename(request: HttpRequest, actor: Actor) -> HttpResponse:
    name = request.POST.get("tournament_name", "")
    tournaments.configure(actor.tournament.pk, player_id(request), {"name": name})
    return done(request, _("Saved."))


def _set_options(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = _options(request, actor)
    chosen = {name: value for name, value in form.chosen().items() if name in changes_in(form)}
    tournaments.configure(actor.tournament.pk, player_id(request), chosen)
    return done(request, _("Saved."))


def _set_plan(request: HttpRequest, actor: Actor) -> HttpResponse:
    plan = PlanForm(request.POST).applied_to(actor.tournament.plan)
    tournaments.set_plan(actor.tournament.pk, player_id(request), plan)
    return done(request, _("Saved."), reverse("organise", args=[actor.tournament.code]))


def _add_organiser(request: HttpRequest, actor: Actor) -> HttpResponse:
    organisers.add_second(actor.tournament.pk, player_id(request))
    return done(request, to=f"{request.path}#organisers")


def _remove_organiser(request: HttpRequest, actor: Actor) -> HttpResponse:
    organisers.remove_second(actor.tournament.pk, player_id(request))
    return done(request, _("The old link no longer works."))


def _replace_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    organisers.replace_link(actor.tournament.pk, player_id(request), request.POST.get("secret", ""))
    return done(request, _("The old link no longer works."))


def _replace_public_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    public_links.replace(actor.tournament.pk, player_id(request), request.POST.get("code", ""))
    actor.tournament.refresh_from_db(fields=["code"])
    address = reverse("tournament-settings", args=[actor.tournament.code])
    return done(request, _("The old link no longer works."), address)


def _delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    tournaments.delete(actor.tournament.pk, player_id(request))
    return done(request, to=reverse("tournaments"))


_ACTIONS = {
    "rename": _rename,
    "options": _set_options,
    "plan": _set_plan,
    "add-organiser": _add_organiser,
    "remove-organiser": _remove_organiser,
    "replace-link": _replace_link,
    "replace-public-link": _replace_public_link,
    "delete": _delete,
}


@page("settings", _ACTIONS, organiser=True)
def index(request: HttpRequest, actor: Actor, board: Board) -> Context:
    tournament, me = actor.tournament, actor.require_organiser()
    second = tournament.organisers.exclude(number=1).first() if me.number == 1 else None
    return public.terms(tournament) | {
        "options": _options(request, actor),
        "plan": PlanForm(request.POST) if sent(request, "plan") else PlanForm.showing(tournament.plan),
        "public_link": exports.public_link(request, tournament),
        "own_link": exports.organiser_link(request, me),
        "second_link": second and exports.organiser_link(request, second),
    }


def _set_terms(request: HttpRequest, actor: Actor, final: bool) -> HttpResponse:
    form = SetupForm(request.POST)
    checked(form)
    setup = None if final and "same" in request.POST else form.applied_to(read_setup(actor.tournament.setup))
    tournaments.set_terms(actor.tournament.pk, player_id(request), setup, final=final)
    return done(request, _("Saved."), reverse("tournament-settings", args=[actor.tournament.code]))


@page("terms", {"terms": _set_terms}, organiser=True)
def terms(request: HttpRequest, actor: Actor, board: Board, final: bool) -> Context:
    setup = read_setup((final and actor.tournament.final_setup) or actor.tournament.setup)
    return {"form": SetupForm.showing(setup), "final": final}


def _options(request: HttpRequest, actor: Actor) -> OptionsForm:
    tournament = actor.tournament
    clubs = [] if tournament.drawn else tournaments.clubs_open_to(player_id(request))
    if tournament.club and not tournament.drawn and tournament.club not in clubs:
        clubs.append(tournament.club)
    return OptionsForm(clubs, sent(request, "options"), initial=OptionsForm.values_of(tournament))
