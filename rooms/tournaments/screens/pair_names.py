"""Who is entered, and what each pair is called now or was called at the time."""

from collections import defaultdict
from functools import cached_property, lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rooms.tournaments import wording
from rooms.tournaments.lineups import Lineups
from rooms.tournaments.models import Entrant, Event, Tournament
from rooms.tournaments.services import queries, roster

#: The pair, team and name of each entrant.
_Entered = tuple[tuple[int, str, str], ...]


class PairNames:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self._lineups = tournament, Lineups(tournament)

    @cached_property
    def entrants(self) -> dict[int, list[Entrant]]:
        """By pair, in the order in which they entered."""
        pairs = defaultdict(list)
        for entrant in self.tournament.entrants.playing().select_related("pair"):
            pairs[entrant.pair_id].append(entrant)
        return dict(sorted(pairs.items()))

    @cached_property
    def teams(self) -> dict[int, str]:
        """By pair, the names of those that go by one."""
        return {pair: team for pair, team, _name in self._entered if team}

    @cached_property
    def names(self) -> dict[int, str]:
        return _names(self._entered, get_language())

    @cached_property
    def _entered(self) -> _Entered:
        return tuple(queries.names(self.tournament.pk))

    @property
    def roll(self) -> list[tuple[int, str, list[Entrant], list[Entrant]]]:
        """Each pair, its name, its entrants, and those of them who are members of the club."""
        return [
            (pair, self.names[pair], entrants, [one for one in entrants if one.member_id in self.member_ids])
            for pair, entrants in self.entrants.items()
        ]

    @cached_property
    def member_ids(self) -> set[int]:
        return set(roster.members_of(self.tournament).values_list("pk", flat=True))

    def name_of(self, pair: int) -> str:
        return self.names.get(pair) or _("A former pair")

    def name_in(self, event: Event, pair: int) -> str:
        return self._joined(then) if (then := self._lineups.in_event(event, pair)) else self.name_of(pair)

    def name_in_result(self, fixture_id: int, pair: int) -> str:
        then = self._lineups.in_result_of(fixture_id, pair)
        return self._joined(then) if then else self.name_of(pair)

    def _joined(self, entrants: list[Entrant]) -> str:
        return wording.pair_name(entrants, self.teams.get(entrants[0].pair_id, ""))


@lru_cache(maxsize=64)
def _names(entered: _Entered, _language: str) -> dict[int, str]:
    """A crowd asks for the same ones again after each result."""
    pairs = defaultdict(list)
    for pair, team, name in entered:
        pairs[pair, team].append(Entrant(name=name))
    return {pair: wording.pair_name(pairs[pair, team], team) for pair, team in sorted(pairs)}
