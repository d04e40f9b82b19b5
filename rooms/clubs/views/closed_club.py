"""What an outsider sees of a closed club: only a way in for its admin, from a new browser."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import acting_player
from accounts.privacy import private_page
from rooms.clubs import limits, refusals
from rooms.clubs.models import Club
from rooms.clubs.services import claims, names
from rooms.clubs.views.access import club_with
from rooms.common import rates
from rooms.common.names import member_name
from rooms.common.refusals import RefusedError


def closed_page(request: HttpRequest, club: Club, refusal: RefusedError | None = None) -> HttpResponse:
    if getattr(request, "htmx", False):
        raise RefusedError(refusals.CLOSED)
    context = {
        "club": club,
        "message": refusals.CLOSED,
        "refusal": refusal,
        "name": request.POST.get("name", ""),
    }
    return render(request, "clubs/closed.html", context, status=(refusal or refusals.CLOSED).status)


@require_POST
@private_page
def ask(request: HttpRequest, code: str) -> HttpResponse:
    club, me = club_with(request, code, even_closed=True)
    if me is None and club.closed:
        try:
            rates.charge(limits.JOINS, request)
            wanted = names.holder_of(club, member_name(request.POST.get("name", "")))
            if not (wanted and wanted.admin):
                raise RefusedError(refusals.NO_SUCH_ADMIN)
            claims.ask(club.pk, acting_player(request), wanted.pk)
        except RefusedError as refusal:
            return closed_page(request, club, refusal)
    return redirect(club)
