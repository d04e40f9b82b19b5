"""The names and faces of partners and rivals, as they are today."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.models import Player
from games.bots import Level
from games.store import person_of
from games.table.cast import name_of
from stats.models import Companion, MatchResult

_COMPUTERS = {
    Level.EASY: gettext_lazy("Easy computer"),
    Level.NORMAL: gettext_lazy("Normal computer"),
    Level.HARD: gettext_lazy("Hard computer"),
}


class Figure(Struct, frozen=True):
    name: str
    face: int | None = None
    #: Stands in for the face of a computer or a former player.
    icon: str = ""


class Directory:
    """Looks up, in one query, everyone that these rows name."""

    def __init__(self, results: Iterable[MatchResult] = (), companions: Iterable[Companion] = ()) -> None:
        ids = {other for result in results for other in result.others if other}
        ids |= {int(row.who) for row in companions if row.who.isdecimal()}
        self._players = Player.objects.only("name", "face", "speed").in_bulk(ids)

    def figure(self, player_id: int | None, level: str) -> Figure:
        if player_id is None:
            return Figure(str(_COMPUTERS[Level(level)]), icon="computer")
        if player := self._players.get(player_id):
            return Figure(name_of(person_of(player)), player.face)
        return Figure(_("A former player"), icon="person")

    def companion(self, row: Companion) -> Figure:
        return self.figure(int(row.who), "") if row.who.isdecimal() else self.figure(None, row.who)
