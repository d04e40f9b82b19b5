"""A player's tournaments, and the form that creates one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import acting_player, known_player
from accounts.zones import known_zones
from games.state.table import Setup
from rooms.common import rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, status_of
from rooms.terms.forms import SetupForm
from rooms.terms.setup import read_setup
from rooms.tournaments import limits
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.forms import OptionsForm, PlanForm, checked
from rooms.tournaments.models import Tournament
from rooms.tournaments.screens.overview import tournaments_of
from rooms.tournaments.services import tournaments
from rooms.tournaments.views.access import player_id, private_form

LISTED = 100


@private_form
def index(request: HttpRequest) -> HttpResponse:
    player, clubs, refusal = known_player(request), tournaments.clubs_open_to(player_id(request)), None
    club = next((one for one in clubs if one.pk == number_in(request, "club")), None)
    setup = read_setup(club.setup) if club else Setup()
    if request.method == "POST":
        plan, terms, options = (
            PlanForm(request.POST),
            SetupForm(request.POST),
            OptionsForm(clubs, request.POST),
        )
        try:
            return redirect("organise", _found(request, plan, terms, options).code)
        except RefusedError as error:
            refusal = error
    else:
        plan, terms = PlanForm.showing(Plan()), SetupForm.showing(setup)
        options = OptionsForm(clubs, initial=OptionsForm.values_of(Tournament(club=club)))
    context = {
        "mine": tournaments_of(player.pk).defer("drawn")[:LISTED] if player else [],
        "plan": plan,
        "form": terms,
        "options": options,
        "refusal": refusal,
        "typed": request.POST,
    }
    return render(request, "tournaments/index.html", context, status=status_of(refusal))


def _found(request: HttpRequest, plan: PlanForm, terms: SetupForm, options: OptionsForm) -> Tournament:
    # Checked first, so that a slip makes no player.
    name = tournaments.checked_name(request.POST.get("tournament_name", ""))
    checked(terms)
    chosen = (name, plan.applied_to(Plan()), terms.applied_to(Setup()))
    columns = options.chosen()
    rates.charge(limits.NEW_TOURNAMENTS, request)
    player, zone = acting_player(request), request.POST.get("device_zone", "")
    columns["time_zone"] = zone if zone in known_zones() else player.time_zone
    return tournaments.found(player, *chosen, **columns)
