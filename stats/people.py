"""The names and faces of partners and rivals, as they are today."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.models import Player
from games.bots import Level
from games.state.namesakes import numbered, numbers_for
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
        people = [
            person_of(player) for player in Player.objects.only("name", "face", "speed").filter(pk__in=ids)
        ]
        numbers = numbers_for(people, ())
        self._people = {person.id: numbered(person, numbers) for person in people}

    def figure(self, player_id: int | None, level: str) -> Figure:
        if player_id is None:
            return Figure(str(_COMPUTERS[Level(level)]), icon="computer")
        if person := self._people.get(player_id):
            return Figure(name_of(person), person.face)
        return Figure(_("A former player"), icon="person")

    def companion(self, row: Companion) -> Figure:
        return self.figure(int(row.who), "") if row.who.isdecimal() else self.figure(None, row.who)
