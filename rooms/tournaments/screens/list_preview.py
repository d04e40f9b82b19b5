"""A pasted list as the organiser checks it, and what they are told once it is entered."""

import re
from collections.abc import Iterable, Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec import Struct

from accounts.text import isolated, one_line
from games.table.cast import both
from rooms.tournaments import limits
from rooms.tournaments.lists import Doubt, Each, ListLine
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import roster
from rooms.tournaments.services.pasted_lists import Added

EACH = {
    Each.PAIR: gettext_lazy("A pair"),
    Each.TEAM: gettext_lazy("A team’s name"),
    Each.PLAYER: gettext_lazy("One person"),
}
_DOUBTS = {
    Doubt.ONE_NAME: gettext_lazy("Only one name. Unless it is a team’s, they enter without a partner."),
    Doubt.AMBIGUOUS: gettext_lazy("It can be read in more than one way. Check these names."),
    Doubt.COMPLETES: gettext_lazy("%(names)s is entered without a partner, and gets this one."),
    Doubt.MAY_BE_A_CHANGE: gettext_lazy(
        "This list no longer has %(names)s. If this is the same pair, untick it and change the name there."
    ),
    Doubt.REPEATED: gettext_lazy("An earlier line has %(names)s too. If it is not a repeat, add a surname."),
    Doubt.LONG_NAME: gettext_lazy("A name can have up to %(limit)s characters."),
    Doubt.BAD_NAME: gettext_lazy("A name needs at least one letter."),
    Doubt.NO_PARTNER: gettext_lazy("After the draw only a pair or a team can enter."),
}
_QUOTED, _NAMED = 120, 400
#: The characters that show in each of two fields side by side.
_HALF_A_PHONE = 15


class PreviewRow(Struct, frozen=True):
    line: ListLine
    taken: bool

    @property
    def first(self) -> str:
        return "".join(self.line.names[:1])

    @property
    def second(self) -> str:
        return "".join(self.line.names[1:2])

    @property
    def is_long(self) -> bool:
        return any(len(name) > _HALF_A_PHONE for name in self.line.names)

    @property
    def text(self) -> str:
        """Without its number, which is shown beside it."""
        text = re.sub(rf"^{re.escape(self.line.label)}[ .)-]+", "", one_line(self.line.text))
        return Truncator(text).chars(_QUOTED)

    @property
    def doubt(self) -> str:
        words = _DOUBTS.get(self.line.doubt) if self.line.doubt else None
        return words % {"names": _joined(self.line.about), "limit": limits.NAME_LENGTH} if words else ""


class Preview(Struct, frozen=True):
    rows: list[PreviewRow]
    left_out: list[PreviewRow]
    already: list[str]

    @classmethod
    def of(cls, lines: Sequence[ListLine], left_out: Sequence[ListLine], *, as_ticked: bool) -> "Preview":
        """At first what cannot be entered is unticked, so that one confirmation is enough."""
        new = [line for line in lines if line.doubt is not Doubt.ALREADY_ENTERED]
        return cls(
            [PreviewRow(line, as_ticked or not line.is_faulty) for line in new],
            [PreviewRow(line, taken=False) for line in left_out],
            [_joined(line.names) for line in lines if line.doubt is Doubt.ALREADY_ENTERED],
        )

    @property
    def doubts(self) -> list[tuple[int, str]]:
        """Each row's place in the form, and its number."""
        return [(place, row.line.label) for place, row in enumerate(self.rows) if row.doubt]


def news_of(tournament: Tournament, added: Added) -> str:
    players = sum(len(line.names) == 1 and not line.team for line in added.new)
    pairs, sentences = len(added.new) - players, []
    if pairs:
        sentences.append(
            ngettext("%(count)s pair added.", "%(count)s pairs added.", pairs) % {"count": pairs}
        )
    if players:
        words = ngettext("%(count)s player added.", "%(count)s players added.", players)
        sentences.append(words % {"count": players})
    if not added.new:
        sentences.append(_("Nothing new was added."))
    if members := [one.shown for one in added.entrants if one.member_id]:
        sentences.append(_("Entered as members of the club: %(names)s.") % {"names": _listed(members)})
    names = {one.folded for one in added.entrants}
    for member in roster.with_namesakes(tournament):
        if member.folded in names:
            sentences.append(roster.NAMESAKES % {"name": member.shown})
    return " ".join(sentences)


def _joined(names: Sequence[str]) -> str:
    shown = [isolated(Truncator(name).chars(limits.NAME_LENGTH)) for name in names]
    return both(*shown) if len(shown) == 2 else "".join(shown)


def _listed(names: Iterable[str]) -> str:
    return Truncator(", ".join(names)).chars(_NAMED)
