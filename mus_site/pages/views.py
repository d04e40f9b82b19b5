from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import acting_player, known_player
from games.state.table import Setup
from mus_site.operating import health
from rooms.clubs.screens.overview import clubs_of
from rooms.pages import overview
from rooms.terms.forms import SetupForm
from rooms.terms.line import terms_line
from rooms.terms.setup import remember_changes, remembered_setup
from rooms.tournaments.screens.overview import next_at_home


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    setup = remembered_setup(player)
    context = {
        "form": SetupForm.showing(setup),
        "terms": _solo_terms(setup),
        "tables": overview.tables_of(player) if player else [],
        "clubs": clubs_of(player),
        "tournaments": next_at_home(player),
    }
    return render(request, "site/home.html", context)


@require_POST
def save_setup(request: HttpRequest) -> HttpResponse:
    """The home page's match settings, as they are changed."""
    form = SetupForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.causes, content_type="text/plain; charset=utf-8")
    player = acting_player(request)
    remember_changes(player.pk, form)
    if not getattr(request, "htmx", False):
        return HttpResponse(status=204)
    # What this tab would start a match with, which in an old tab is not what is stored.
    shown = form.applied_to(remembered_setup(player))
    return render(request, "rooms/_chosen_terms.html", {"terms": _solo_terms(shown)})


def _solo_terms(setup: Setup) -> str:
    """The turn clock and the table's speed are chosen, and shown, in a room's lobby."""
    return terms_line(setup.solo)


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    trouble = await health.trouble()
    return HttpResponse(f"{trouble or 'ok'}\n", status=503 if trouble else 200, content_type="text/plain")
