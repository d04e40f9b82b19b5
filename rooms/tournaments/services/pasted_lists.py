"""Entering a list that the organiser has seen. It may have grown since it was last pasted."""

from collections.abc import Sequence

from msgspec import Struct

from rooms.tournaments.lists import Doubt, ListLine, checked, folded
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.services import entries, naming, partners
from rooms.tournaments.services.access import hold


class Added(Struct, frozen=True):
    new: list[ListLine]
    already: list[ListLine]
    entrants: list[Entrant]


class FaultyListError(Exception):
    """Nothing was entered. `lines` say why."""

    def __init__(self, lines: Sequence[ListLine]) -> None:
        super().__init__()
        self.lines = lines


def add(tournament_id: int, player_id: int, lines: Sequence[ListLine], agreed: str = "") -> Added:
    """All that is new, or nothing. A second tap finds it all there."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        lines = checked(lines, naming.entered_in(tournament), drawn=bool(tournament.drawn))
        if any(line.is_faulty for line in lines):
            raise FaultyListError(lines)
        new = [line for line in lines if line.doubt is not Doubt.ALREADY_ENTERED]
        entrants, rows = list[Entrant](), list[entries.Row]()
        for line in new:
            if line.doubt is Doubt.COMPLETES:
                entrants += _complete(tournament, line.names)
            else:
                rows.append(entries.Team(line.names[0]) if line.team else line.names)
        entrants += entries.add_rows(actor, rows, agreed) if rows else []
        return Added(new, [line for line in lines if line.doubt is Doubt.ALREADY_ENTERED], entrants)


def _complete(tournament: Tournament, names: Sequence[str]) -> list[Entrant]:
    """One of the two is entered alone, and keeps their link. Gives the other, if they are new."""
    alone = {one.folded: one for one in entries.without_partner(tournament)}
    first, second = sorted(names, key=lambda name: folded(name) not in alone)
    pair = alone.pop(folded(first)).pair
    if other := alone.get(folded(second)):
        partners.join(pair, other)
        return []
    return [entries.complete(pair, second)]
