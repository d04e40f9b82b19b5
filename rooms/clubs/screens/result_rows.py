"""Results in words, for pages and downloads."""

from collections import defaultdict
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.text import isolated
from games.table.cast import both
from rooms.clubs.models import SLOTS, Change, Member, Result, ResultQuerySet

WHY_UNRATED = {
    Result.Unrated.COMPUTERS: gettext_lazy("Not rated: computers played"),
    Result.Unrated.GUESTS: gettext_lazy("Not rated: a guest played"),
    Result.Unrated.SOMEONE_AWAY: gettext_lazy("Not rated: a player was away at the start"),
    Result.Unrated.STOOD_IN: gettext_lazy("Not rated: a stand-in made most of a winner’s calls"),
    Result.Unrated.INTERRUPTED: gettext_lazy("Not rated: a player was removed"),
    Result.Unrated.TWIN: gettext_lazy("Not rated: it seems to be a match that a tournament has counted"),
}
_CHANGES = {
    Change.Kind.CORRECTED: gettext_lazy("Corrected by %(name)s"),
    Change.Kind.VOIDED: gettext_lazy("Voided by %(name)s"),
    Change.Kind.RESTORED: gettext_lazy("Restored by %(name)s"),
    Change.Kind.ENTERED: gettext_lazy("Typed in by %(name)s"),
    Change.Kind.PLAYED_ONLINE: gettext_lazy("Played online"),
    Change.Kind.TAKEN_BACK: gettext_lazy("Taken back in the tournament by %(name)s"),
}
_COLUMNS = ("pk", "season__number", "played_on", "games_a", "games_b", "a_won", "computers", "unrated")


class ResultSide(Struct, frozen=True):
    names: tuple[str, ...]
    games: int
    won: bool

    @property
    def name(self) -> str:
        return both(*self.names)


class ResultRow(Struct, frozen=True):
    id: int
    season: int
    played_on: date
    sides: tuple[ResultSide, ResultSide]
    unrated: str
    entered_by_id: int | None
    #: Names, or empty.
    entered_by: str
    voided_by: str
    left_by: str
    event: str = ""
    #: In words, oldest first.
    changes: tuple[str, ...] = ()

    @property
    def rated(self) -> bool:
        return not (self.unrated or self.voided_by)

    @property
    def winners_first(self) -> list[ResultSide]:
        return sorted(self.sides, key=lambda side: not side.won)

    @property
    def origin(self) -> str:
        if self.entered_by:
            return _("Typed in by %(name)s") % {"name": self.entered_by}
        return isolated(self.event) or _("Played online")

    @property
    def notes(self) -> list[str]:
        left = [_("Lost because %(name)s left") % {"name": self.left_by}] if self.left_by else []
        why = [str(WHY_UNRATED[Result.Unrated(self.unrated)])] if self.unrated else []
        return [*left, *self.changes, *why]


def latest_first(results: ResultQuerySet) -> ResultQuerySet:
    return results.filter(ended=True).in_order().reverse()


def lines_of(results: ResultQuerySet) -> list[ResultRow]:
    rows = list(results.values(*_COLUMNS, "event", *Result.MEMBERS))
    named = {row[column] for row in rows for column in Result.MEMBERS}
    names = {member.pk: member.shown for member in Member.objects.filter(pk__in=named - {None})}
    changes = _changes_to(results)
    computer, guest = _("a computer"), _("a guest")
    lines = []
    for row in rows:
        people = [names.get(row[slot]) or (computer if slot in row["computers"] else guest) for slot in SLOTS]
        sides = (
            ResultSide(tuple(people[:2]), row["games_a"], row["a_won"]),
            ResultSide(tuple(people[2:]), row["games_b"], not row["a_won"]),
        )
        acts = {act: names.get(row[act], "") for act in ("entered_by", "voided_by", "left_by")}
        number, day = row["season__number"], row["played_on"]
        acts["event"] = row["event"]
        lines.append(
            ResultRow(
                row["pk"],
                number,
                day,
                sides,
                row["unrated"],
                row["entered_by"],
                changes=changes.get(row["pk"], ()),
                **acts,
            )
        )
    return lines


def _changes_to(results: ResultQuerySet) -> dict[int, tuple[str, ...]]:
    """By result. What someone did several times is said once, where they last did it."""
    by_result = defaultdict(list)
    for change in Change.objects.filter(result__in=results.values("pk")).select_related("by").order_by("-pk"):
        words = _CHANGES[Change.Kind(change.kind)] % {"name": change.by.shown if change.by else ""}
        by_result[change.result_id].append(words)
    return {key: tuple(reversed(dict.fromkeys(said))) for key, said in by_result.items()}
