"""The secret links. Opening one only asks, since chat apps open links too."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import acting_player
from accounts.text import isolated
from rooms.common import pasted_links, rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, status_of
from rooms.tournaments import limits
from rooms.tournaments.models import CODE_LENGTH, SECRET_LENGTH
from rooms.tournaments.services import naming, organisers, pairs
from rooms.tournaments.views.access import player_id, private_form

_PASTED = re.compile(rf"/t/((pair|organiser)/[a-z0-9]{{{SECRET_LENGTH}}}|[a-z0-9]{{{CODE_LENGTH}}})")


@private_form
def organiser(request: HttpRequest, secret: str) -> HttpResponse:
    found = organisers.with_secret(secret)
    if request.method == "POST":
        rates.charge(limits.ENTRIES, request)
        organisers.admit(secret, acting_player(request).pk)
    elif not found.players.filter(pk=player_id(request)).exists():
        return render(request, "tournaments/organiser_link.html", {"tournament": found.tournament})
    return redirect("organise", found.tournament.code)


@private_form
def pair(request: HttpRequest, secret: str) -> HttpResponse:
    found, refusal = pairs.with_secret(secret), None
    tournament, entrants = found.tournament, list(found.entrants.playing())
    if request.method == "POST":
        try:
            rates.charge(limits.ENTRIES, request)
            if "entrant" in request.POST:
                entrant_id, name = number_in(request, "entrant"), request.POST.get("name")
                pairs.take_name(secret, acting_player(request).pk, entrant_id, name)
            else:
                name = naming.checked(request.POST.get("name", ""))
                pairs.join_as_partner(secret, acting_player(request).pk, name)
            return redirect(tournament)
        except RefusedError as error:
            refusal = error
    elif any(one.player_id == player_id(request) for one in entrants):
        return redirect(tournament)
    free = [one for one in entrants if one.unnamed and not one.player_id]
    context = {
        "tournament": tournament,
        "entrants": entrants,
        "team": isolated(found.team),
        "free_place": next(iter(free), None),
        "known": [one for one in entrants if one not in free],
        "has_room": len(entrants) == 1 and tournament.partners_are_chosen,
        "refusal": refusal,
        "typed": request.POST,
    }
    return render(request, "tournaments/pair_link.html", context, status=status_of(refusal))


def resolve_link(request: HttpRequest, typed: str) -> str | None:
    """A tournament's link in the home page's field, since an installed app has no address bar."""
    link = _PASTED.search(pasted_links.readable(typed).lower())
    return f"{link[0]}/" if link else None
