"""The server's side of `static/js/outbox.js`, which keeps a result on the phone until it has arrived."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from rooms.tournaments.views import access

HEADER = "Mus-Outbox"


def as_of(request: HttpRequest) -> float | None:
    """When the page with the form was made, as a timestamp."""
    try:
        return float(request.POST.get("as_of", ""))
    except ValueError:
        return None


def done(request: HttpRequest, news: str, to: str) -> HttpResponse:
    """A receipt in place of the redirect, since a bar's wifi may answer anything with a redirect."""
    response = access.done(request, news, to)
    return JsonResponse({"to": to}) if HEADER in request.headers else response
