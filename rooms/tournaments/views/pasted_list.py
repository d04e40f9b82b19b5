"""A pasted list. One that is plain is entered at once, and any other is shown for correction first."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import NAME_LENGTH
from accounts.text import isolated, one_line
from rooms.common.refusals import RefusedError
from rooms.tournaments import limits, refusals
from rooms.tournaments.formats.records import MOST_PAIRS
from rooms.tournaments.lists import Doubt, ListLine, Skipped, check_names, read_list
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import entries
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views.access import done, player_id, show

_DOUBTS = {
    Doubt.ONE_NAME: gettext_lazy("Line %(line)s has only one name. Add the partner, or empty it."),
    Doubt.AMBIGUOUS: gettext_lazy("Line %(line)s can be read in more than one way. Check these names."),
    Doubt.REPEATED: gettext_lazy(
        "Line %(line)s repeats %(name)s, from line %(other)s. If they are two people, add a surname."
    ),
    Doubt.ALREADY_ENTERED: gettext_lazy(
        "Line %(line)s has %(name)s, who is already entered. If this is someone else, add a surname."
    ),
    Doubt.LONG_NAME: gettext_lazy("Line %(line)s has a name of more than %(limit)s characters."),
    Doubt.BAD_NAME: gettext_lazy("Line %(line)s has something that is not a name."),
}
_QUOTED, _MEMBERS_NAMED = 80, 400


def paste(request: HttpRequest, actor: Actor) -> HttpResponse:
    text = request.POST.get("pairs", "")
    if len(text) > limits.LIST_LENGTH:
        raise RefusedError(refusals.LONG_LIST, limit=limits.LIST_LENGTH, length=len(text))
    if sum(bool(line.strip()) for line in text.splitlines()) > limits.LIST_LINES:
        raise RefusedError(refusals.MANY_LINES, limit=limits.LIST_LINES)
    reading = read_list(text, singles=_of_singles(request, actor), entered=_entered(actor))
    if not reading.lines:
        raise RefusedError(refusals.EMPTY_LIST)
    if len(reading.lines) > MOST_PAIRS * (2 if _of_singles(request, actor) else 1):
        raise RefusedError(refusals.FULL, limit=MOST_PAIRS)
    return _preview(request, actor, reading.lines, reading.skipped)


def add_corrected(request: HttpRequest, actor: Actor) -> HttpResponse:
    numbers = [
        int(text) if text.isdecimal() and len(text) < 9 else 0 for text in request.POST.getlist("line")
    ]
    columns = [request.POST.getlist("first")] + (
        [] if _of_singles(request, actor) else [request.POST.getlist("second")]
    )
    rows = sorted(zip(numbers, zip(*columns, strict=False), strict=False), key=lambda row: row[0])
    lines = check_names(rows, singles=_of_singles(request, actor), entered=_entered(actor))
    if any(line.doubt for line in lines):
        return _preview(request, actor, lines)
    try:
        return _add(request, actor, lines)
    except RefusedError as refusal:
        return _preview(request, actor, lines, refusal=refusal)


def _add(
    request: HttpRequest, actor: Actor, lines: Sequence[ListLine], skipped: Sequence[Skipped] = ()
) -> HttpResponse:
    entrants = entries.add(
        actor.tournament.pk,
        player_id(request),
        [line.names for line in lines],
        request.POST.get("agreed", ""),
    )
    if _of_singles(request, actor):
        news = ngettext("%(count)s player added.", "%(count)s players added.", len(lines))
    else:
        news = ngettext("%(count)s pair added.", "%(count)s pairs added.", len(lines))
    sentences = [news % {"count": len(lines)}, *map(_left_out, skipped)]
    if members := [one.shown for one in entrants if one.member_id]:
        named = Truncator(", ".join(members)).chars(_MEMBERS_NAMED)
        sentences.append(_("Entered as members of the club: %(names)s.") % {"names": named})
    return done(request, " ".join(sentences))


def _preview(
    request: HttpRequest,
    actor: Actor,
    lines: Sequence[ListLine],
    skipped: Sequence[Skipped] = (),
    refusal: RefusedError | None = None,
) -> HttpResponse:
    rows = [(line, _doubt(line), _quoted(line.text), *(*line.names, "", "")[:2]) for line in lines]
    context = {
        "doubtful": [row for row in rows if row[1]],
        "clear": [row for row in rows if not row[1]],
        "skipped": [(one, _left_out(one), "", "", "") for one in skipped],
        "singles": _of_singles(request, actor),
    }
    return show(request, actor, "preview", context, Board(actor.tournament), refusal)


def _of_singles(request: HttpRequest, actor: Actor) -> bool:
    """As the form that was filled in said, whatever the settings say by now."""
    return "singles" in request.POST and not actor.tournament.drawn


def _entered(actor: Actor) -> list[str]:
    return list(actor.tournament.entrants.exclude(name="").values_list("name", flat=True))


def _doubt(line: ListLine) -> str:
    values = {"line": line.number, "name": _quoted(line.about), "other": line.other_line or line.number}
    return _DOUBTS[line.doubt] % (values | {"limit": NAME_LENGTH}) if line.doubt else ""


def _left_out(one: Skipped) -> str:
    return _("Line %(line)s was left out: “%(text)s”.") % {"line": one.number, "text": _quoted(one.text)}


def _quoted(text: str) -> str:
    return isolated(Truncator(one_line(text)).chars(_QUOTED))
