"""The calendar's feed, and the page that tells how to subscribe to it."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import known_player
from accounts.privacy import private_page
from games.runtime.worker_views import run_in_worker
from rooms.common import rates, workers
from rooms.common.ids import number_in
from rooms.common.refusals import first_or_refuse
from rooms.evenings import limits, refusals
from rooms.evenings.models import Feed
from rooms.evenings.services import feeds


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def subscribe(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    if player is None:
        return render(request, "evenings/calendar.html")
    if request.method == "POST":
        feeds.replace(player, number_in(request, "replace"))
        return redirect("calendar")
    feeds.set_language(player, translation.get_language())
    own = feeds.feed_of(player, translation.get_language())
    link = request.build_absolute_uri(own.get_absolute_url())
    webcal = "webcal:" + link.partition(":")[2]
    google = "https://calendar.google.com/calendar/render?" + urlencode({"cid": webcal})
    return render(
        request, "evenings/calendar.html", {"feed": own, "link": link, "webcal": webcal, "google": google}
    )


@run_in_worker(workers.pages)
@require_safe
@private_page
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    """Its own player, opening it as a page, is shown how to subscribe: a download would never be updated."""
    found = first_or_refuse(Feed.objects.filter(secret=secret, player__is_active=True), refusals.NO_CALENDAR)
    if "text/html" in request.headers.get("Accept", "") and known_player(request) == found.player:
        return redirect("calendar")
    rates.charge(limits.CALENDAR_READS, found.pk)
    # Only now, so that no other process holds icalendar.
    from rooms.evenings.screens.calendar import calendar_of

    with translation.override(found.language):
        return HttpResponse(
            calendar_of(found.player, request.build_absolute_uri), "text/calendar; charset=utf-8"
        )
