"""From a code, or from whatever was put in the code field, to its room."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.guests import known_player
from rooms import limits, refusals
from rooms.common import codes, pasted_links, rates
from rooms.common.error_pages import refusal_page
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.state import queries

#: An app's reading of the code field: the address of the page that the text names, if it is one of its own.
Resolver = Callable[[HttpRequest, str], str | None]

AMBIGUOUS = _("That names more than one open room: %(codes)s. Type only the code that you want.")
#: When no reading of a text is an open room, the first of these that applies is the one to tell.
_MOST_TELLING = (
    refusals.TOO_MANY_CODES,
    refusals.CLOSED,
    refusals.TABLE_CLOSED,
    refusals.BOOKED_TABLE_CLOSED,
    refusals.UNKNOWN,
)


# It changes nothing, so a page whose token has gone stale can still use it.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def find(request: HttpRequest, resolvers: Iterable[Resolver] = ()) -> HttpResponse:
    """Leads to whatever the text names: what the first of `resolvers` knows, a link of ours, or a room.

    The form posts, because it may hold a private link, and proxies and browsers keep addresses.
    """
    typed = (request.POST if request.method == "POST" else request.GET).get("code", "")
    if request.method == "POST" and pasted_links.pairing_code_in(typed):
        return redirect("enter-pairing-code", preserve_request=True)
    for resolve in resolvers:
        if address := resolve(request, typed):
            return redirect(address)
    if request.method == "POST" and pasted_links.secret_in(typed):
        return redirect("pasted-link", preserve_request=True)
    try:
        return redirect(pasted_links.page_in(typed) or _room_named_in(request, typed))
    except RefusedError as refusal:
        return refusal_page(request, refusal, typed=typed)


def room_with(request: HttpRequest, code: str) -> Room:
    found = queries.room_with.first(code.upper()) if code.isascii() and code.isalnum() else None
    player = known_player(request)
    # Past the limit even a right code is refused, or guessing could go on. Members are not guessing.
    if rates.exhausted(limits.WRONG_CODES, request) and not (
        found and player and found.members.filter(player=player).exists()
    ):
        raise RefusedError(refusals.TOO_MANY_CODES)
    if found is None:
        rates.spend(limits.WRONG_CODES, request)
        raise RefusedError(refusals.UNKNOWN)
    if not found.is_open and found.progress:
        raise RefusedError(refusals.BOOKED_TABLE_CLOSED)
    if not found.is_open:
        raise RefusedError(refusals.TABLE_CLOSED if found.solo else refusals.CLOSED)
    return found


def _room_named_in(request: HttpRequest, text: str) -> Room:
    """Each wrong reading counts as a guess, even beside a right one, or a known code would make them free."""
    rooms, reasons = [], []
    for code in codes.find_codes(text):
        try:
            rooms.append(room_with(request, code))
        except RefusedError as refusal:
            reasons.append(refusal.reason)
    # Nobody is invited to a table against the computer.
    rooms = [room for room in rooms if not room.solo] or rooms[:1]
    if len(rooms) > 1:
        raise RefusedError(AMBIGUOUS, codes=", ".join(room.code for room in rooms))
    if not rooms:
        raise RefusedError(next((one for one in _MOST_TELLING if one in reasons), refusals.NO_CODE))
    return rooms[0]
