"""The public log, in the reader's language."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.text import isolated
from rooms.terms.line import rules_line
from rooms.terms.setup import read_setup
from rooms.tournaments import refusals, wording
from rooms.tournaments.formats.records import Result
from rooms.tournaments.models import Event
from rooms.tournaments.screens.board import Board

Kind = Event.Kind
_SENTENCES = {
    Kind.PARTNERS_DRAWN: gettext_lazy("Partners were drawn for %(players)s players."),
    Kind.DRAWN: gettext_lazy("The draw was made, with %(pairs)s pairs."),
    Kind.DRAW_UNDONE: gettext_lazy("The draw was undone."),
    Kind.PAIRED: gettext_lazy("New pairings: %(round)s."),
    Kind.PROPOSED: gettext_lazy("Reported, to be confirmed: %(match)s."),
    Kind.CONFIRMED: gettext_lazy("Confirmed: %(match)s."),
    Kind.ENTERED: gettext_lazy("Result: %(match)s."),
    Kind.CORRECTED: gettext_lazy("Corrected from %(former)s: %(match)s."),
    Kind.CLEARED: gettext_lazy("The result, %(former)s, was taken back: %(match)s."),
    Kind.PLAYED_ONLINE: gettext_lazy("Played online: %(match)s."),
    Kind.CLAIMED: gettext_lazy("Claimed after the grace period: %(match)s."),
    Kind.CLAIM_REFERRED: gettext_lazy("%(pair)s claimed a walkover, for the organiser to decide: %(match)s."),
    Kind.CLAIM_REFUSED: gettext_lazy("The claim of %(pair)s was turned down: %(match)s."),
    Kind.WAITING: gettext_lazy("%(pair)s told the organiser that they were waiting online: %(match)s."),
    Kind.LEFT_TABLE: gettext_lazy("A player left the table: %(match)s."),
    Kind.DROPPED: gettext_lazy("No longer part of the draw: %(match)s."),
    Kind.LATE_ENTRY: gettext_lazy("Late entry: %(pair)s."),
    Kind.WITHDREW: gettext_lazy("Withdrawal: %(pair)s."),
    Kind.REINSTATED: gettext_lazy("Back in the tournament: %(pair)s."),
    Kind.SUBSTITUTED: gettext_lazy("%(coming)s takes the place of %(name)s."),
    Kind.RENAMED: gettext_lazy("The name %(former)s was corrected to %(name)s."),
    Kind.NEW_BROWSER: gettext_lazy("%(name)s now plays from another browser."),
    Kind.ROUND_TIMED: gettext_lazy("%(round)s. Start: %(starts_at)s. Deadline: %(deadline)s."),
    Kind.FIXTURE_MOVED: gettext_lazy("Rearranged: %(match)s. Start: %(starts_at)s. Table: %(table)s."),
    Kind.TERMS_CHANGED: gettext_lazy("New terms: %(terms)s."),
    Kind.GRACE_CHANGED: gettext_lazy("The grace period is now %(minutes)s min."),
    Kind.NEW_ORGANISER: gettext_lazy("Whoever runs this site replaced the organiser’s link."),
    Kind.WON: gettext_lazy("Champions: %(pair)s"),
}


class Entry(Struct, frozen=True):
    time: str
    sentence: str
    by: str
    #: Of a match that was dropped, which has no other page.
    replay: str


def entries_of(board: Board, events: Iterable[Event]) -> list[Entry]:
    names = {one.pk: one.shown for one in board.tournament.entrants.all()}
    return [
        Entry(
            board.time(event.at),
            _sentence(board, event, names),
            _author(event, names),
            board.online.replays.get(event.fixture or 0, "") if event.kind == Kind.DROPPED else "",
        )
        for event in events
    ]


def _sentence(board: Board, event: Event, names: dict[int, str]) -> str:
    details, gone = event.details, _("A former player")
    values: dict[str, Any] = details | {
        "name": isolated(details.get("team", "")) or names.get(event.about_id or 0, gone),
        "coming": names.get(details.get("coming"), gone),
        "pair": board.name_in(event, details.get("pair")),
        "round": board.round_name(details.get("round", 0)),
        "match": _match(board, event) if "b" in details else "",
        "table": details.get("table") or "–",
    }
    for key in ("starts_at", "deadline"):
        values[key] = board.time(datetime.fromisoformat(details[key])) if details.get(key) else "–"
    if former := details.get("former"):
        values["former"] = isolated(former) if event.kind == Kind.RENAMED else _score(former)
    if "setup" in details:
        values["terms"] = rules_line(read_setup(details["setup"]).rules)
    sentences = [_SENTENCES[Kind(event.kind)] % ({"former": gone} | values)]
    if details.get("seeded"):
        sentences.append(_("It was seeded by the club’s ratings."))
    if details.get("days"):
        sentences.append(_("Days between this and each later round: %(days)s.") % details)
    if disputes := details.get("disputes"):
        sentences.append(_("The other pair had sent %(score)s.") % {"score": _score(disputes)})
    if details.get("held"):
        sentences.append(str(refusals.UPSETS_LATER_ROUNDS))
    if details.get("final"):
        sentences.append(_("They are for the final."))
    return " ".join(sentences)


def _match(board: Board, event: Event) -> str:
    details = event.details
    a, b = (board.name_in(event, details[side]) for side in "ab")
    result = msgspec.convert(details.get("result"), Result | None)
    ending = wording.ENDINGS[result.ending] if result else ""
    score = _score(details["result"]) if result else "–"
    return f"{a} {score} {b}" + (f" ({ending})" if ending else "")


def _score(stored: list[Any]) -> str:
    return f"{stored[0]}–{stored[1]}"


def _author(event: Event, names: dict[int, str]) -> str:
    if event.by_organiser:
        return _("The organiser") if event.by_organiser == 1 else _("The second organiser")
    return names.get(event.by_entrant_id or 0, "")
