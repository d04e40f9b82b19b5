"""A pasted list is shown with its likeliest reading, and entered when that is confirmed."""

from collections.abc import Sequence
from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.utils.translation import ngettext

from accounts.text import one_line
from rooms.common.error_pages import refusal_page
from rooms.common.refusals import RefusedError
from rooms.tournaments import limits, refusals
from rooms.tournaments.formats.records import MOST_PAIRS
from rooms.tournaments.lists import Each, ListLine, read_list
from rooms.tournaments.screens import list_preview
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import naming, pasted_lists
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views.access import Context, done, player_id, show


def paste(request: HttpRequest, actor: Actor) -> HttpResponse:
    tournament, text = actor.tournament, request.POST.get("pairs", "").replace("\r\n", "\n")
    if len(text) > limits.LIST_LENGTH:
        raise RefusedError(refusals.LONG_LIST, limit=limits.LIST_LENGTH, length=len(text))
    if sum(bool(line.strip()) for line in text.splitlines()) > limits.LIST_LINES:
        raise RefusedError(refusals.MANY_LINES, limit=limits.LIST_LINES)
    each = next((one for one in Each if one == request.POST.get("each")), None)
    each = each or (Each.PLAYER if _of_singles(request, actor) else None)
    reading = read_list(text, each, naming.entered_in(tournament), drawn=bool(tournament.drawn))
    if not reading.lines and not any(line.names for line in reading.skipped):
        raise RefusedError(refusals.EMPTY_LIST)
    if len(reading.lines) + len(reading.skipped) > limits.LIST_LINES:
        raise RefusedError(refusals.FULL, limit=MOST_PAIRS)
    context = {
        "preview": list_preview.Preview.of(reading.lines, reading.skipped, as_ticked=False),
        "singles": reading.each is Each.PLAYER,
        "reading": reading,
        "readings": list_preview.EACH.items(),
        "pasted": text,
    }
    return show(request, actor, "preview", context, Board(tournament))


def add_corrected(request: HttpRequest, actor: Actor) -> HttpResponse:
    lines, left_out = _as_corrected(request)
    try:
        added = pasted_lists.add(
            actor.tournament.pk, player_id(request), lines, request.POST.get("agreed", "")
        )
    except pasted_lists.FaultyListError as faulty:
        refusal = RefusedError(refusals.FAULTY_LIST)
        lines = list(faulty.lines)
    except RefusedError as error:
        refusal = error
    else:
        return done(request, list_preview.news_of(actor.tournament, added) + _already(request, added.already))
    context: Context = {
        "preview": list_preview.Preview.of(lines, left_out, as_ticked=True),
        "singles": _of_singles(request, actor),
    }
    return show(request, actor, "preview", context, Board(actor.tournament), refusal)


def refuse_unread(request: HttpRequest) -> HttpResponse | None:
    """For a form too large to read, if it was sent to the page that takes lists."""
    if not (request.resolver_match and request.resolver_match.url_name == "organise"):
        return None
    return refusal_page(request, RefusedError(refusals.HUGE_LIST, limit=limits.LIST_LENGTH), "tournaments")


def _as_corrected(request: HttpRequest) -> tuple[list[ListLine], list[ListLine]]:
    """The rows that are ticked, and the others. Nothing in them is split again."""
    taken, teams = set(request.POST.getlist("take")), set(request.POST.getlist("team"))
    lines, left_out = list[ListLine](), list[ListLine]()
    rows = zip_longest(*map(request.POST.getlist, ("line", "first", "second")), fillvalue="")
    for place, (label, *typed) in enumerate(rows):
        if names := tuple(filter(None, map(one_line, typed))):
            team = str(place) in teams and len(names) == 1
            line = ListLine(place, " / ".join(names), names, team=team, label=one_line(label)[:3])
            (lines if str(place) in taken else left_out).append(line)
    return lines, left_out


def _already(request: HttpRequest, found_now: Sequence[ListLine]) -> str:
    """The preview has named those that it found, and sends only their count."""
    shown = request.POST.get("already", "")
    count = len(found_now) + (int(shown) if shown.isdecimal() and len(shown) < 4 else 0)
    words = ngettext("%(count)s was already entered.", "%(count)s were already entered.", count)
    return f" {words % {'count': count}}" if count else ""


def _of_singles(request: HttpRequest, actor: Actor) -> bool:
    """As the form that was filled in said, whatever the settings say by now."""
    return "singles" in request.POST and not actor.tournament.drawn
