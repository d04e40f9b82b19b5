"""Where every pair ended, in one order across groups and bracket."""

from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats import knockout
from rooms.tournaments.formats.records import Contest, Format
from rooms.tournaments.formats.standings import tables


def final_places(contest: Contest) -> dict[int, int]:
    """By pair, once it is over. Those who went out at the same point share a place."""
    if not (podium := contests.podium(contest)):
        return {}
    rows = [row for table in tables(contest) for row in table]
    places = {row.pair: row.place for row in rows}
    if contest.plan.format is Format.GROUPS:
        places = {row.pair: row.place for row in knockout.table(contest)}
        rest = {row.pair: (row.withdrawn, row.place) for row in rows if row.pair not in places}
        first = len(places) + 1
        places |= {pair: first + sum(other < own for other in rest.values()) for pair, own in rest.items()}
    return places | {pair: place for place, pairs in enumerate(podium, 1) for pair in pairs}
