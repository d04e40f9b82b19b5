from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import acting_player, known_player
from accounts.models import Player
from games.state.table import Setup
from mus_site.operating import health
from mus_site.pages import waiting
from rooms.common import polling
from rooms.terms.forms import SetupForm
from rooms.terms.line import terms_line
from rooms.terms.setup import remember_changes, remembered_setup


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if getattr(request, "htmx", False):
        return _home_news(request, player)
    setup = remembered_setup(player)
    context = {
        "form": SetupForm.showing(setup),
        "terms": _solo_terms(setup),
        "has_played": player is not None and player.match_results.exists(),
    }
    return render(request, "site/home.html", context | _lists(request, player))


def _home_news(request: HttpRequest, player: Player | None) -> HttpResponse:
    """The lists, if they are not as the page that asks has them."""
    if player is None:
        return HttpResponseClientRefresh()
    if polling.has(request, waiting.revision_for(player)):
        return HttpResponse(status=204)
    context = _lists(request, player)
    context["changed"] = not polling.has(request, context["shown"], "shown")
    return render(request, "site/_home_news.html", context)


def _lists(request: HttpRequest, player: Player | None) -> dict[str, object]:
    # Read first, so that a change made meanwhile is seen at the next asking.
    revision = waiting.revision_for(player) if player else ""
    lists, token = waiting.lists_for(player), get_token(request)
    first, second = (
        render_to_string("site/_rows.html", {"rows": rows, "csrf_token": token}, request)
        for rows in (lists.waiting, lists.rest)
    )
    shown = polling.digest((first + second).replace(token, ""))
    return {"waiting": first, "rest": second, "revision": revision, "shown": shown}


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
