"""Groups, each a league, and where their best stand in the knockout."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from rooms.tournaments.formats import league
from rooms.tournaments.formats.chance import shuffled
from rooms.tournaments.formats.errors import FormatError, Problem
from rooms.tournaments.formats.ranking import Row
from rooms.tournaments.formats.records import FEWEST_PAIRS, Contest, Entry, Plan
from rooms.tournaments.formats.seeding import best_first, depth, ranks_by_line

USUAL_SIZE = 4
#: The bracket has a section for each pair that advances from a group. These are the first group's, by place.
#: Another group's are the same, XOR its winner's: so firsts face the last to advance, and seconds thirds.
SECTIONS = {1: (0,), 2: (0, 1), 4: (0, 3, 1, 2)}
#: The sections that the groups' winners take in turn.
WINNERS_SECTIONS = {1: (0,), 2: (0, 1), 4: (0, 2, 1, 3)}


def how_many(plan: Plan, pairs: int) -> int:
    """Every group must knock somebody out, and together they must fill a final."""
    fewest = 2 if plan.advancing == 1 else 1
    most = pairs // max(FEWEST_PAIRS, plan.advancing + 1)
    groups = plan.groups or max(fewest, min(most, (pairs + USUAL_SIZE // 2) // USUAL_SIZE))
    if not fewest <= groups <= most:
        raise FormatError(Problem.GROUPS_TOO_SMALL)
    return groups


def draw(contest: Contest) -> Contest:
    groups = how_many(contest.plan, len(contest.entries))
    there_and_back = [*range(groups), *reversed(range(groups))]
    dealt = {pair: there_and_back[rank % (2 * groups)] for rank, pair in enumerate(best_first(contest))}
    entries = tuple(replace(entry, group=dealt[entry.pair]) for entry in contest.entries)
    return league.draw(replace(contest, entries=entries))


def unfinished(contest: Contest) -> set[int]:
    return {fixture.group for fixture in league.fixtures_of(contest) if fixture.is_open}


def tables(contest: Contest) -> tuple[tuple[Row, ...], ...]:
    playing = unfinished(contest)
    gone = {entry.pair for entry in contest.entries if entry.withdrawn and not entry.keeps_place}

    def marked(row: Row, group: int) -> Row:
        advances = row.place <= contest.plan.advancing and row.pair not in gone
        return replace(row, advances=advances, out=row.withdrawn or not (advances or group in playing))

    return tuple(
        tuple(marked(row, group) for row in rows) for group, rows in enumerate(league.tables(contest))
    )


def qualifiers(contest: Contest) -> dict[int, list[int]]:
    """Those of each finished group, best first. Withdrawals may leave too few."""
    playing = unfinished(contest)
    if len(playing) == len(league.members(contest)):
        return {}
    return {
        group: [row.pair for row in rows if row.advances]
        for group, rows in enumerate(tables(contest))
        if group not in playing
    }


def lines(contest: Contest) -> list[tuple[int, int] | None]:
    """The group and place on each line of the bracket, or None for a bye. Results never change it."""
    advancing, groups = contest.plan.advancing, len(league.members(contest))
    if groups == 1:
        return [(0, rank + 1) for rank in ranks_by_line(depth(advancing))]
    has_byes = groups < 2 ** depth(groups)
    order = shuffled(range(groups), contest.secret, "byes") if has_byes else range(groups)
    sections: list[list[tuple[int, int]]] = [[] for _ in range(advancing)]
    for place, section in enumerate(SECTIONS[advancing], 1):
        for turn, group in enumerate(order):
            sections[section ^ WINNERS_SECTIONS[advancing][turn % advancing]].append((group, place))
    ranks = ranks_by_line(depth(groups))
    return [section[rank] if rank < groups else None for section in sections for rank in ranks]


def withdrawn(contest: Contest, entry: Entry) -> Entry:
    return replace(league.withdrawn(contest, entry), keeps_place=entry.group not in unfinished(contest))


def enter_late(contest: Contest, late: Sequence[Entry]) -> Contest:
    """Each in turn joins one of the smallest."""
    sizes, joining = [len(pairs) for pairs in league.members(contest)], defaultdict(list)
    for entry in late:
        by_lot = shuffled(range(len(sizes)), contest.secret, f"late/{sum(sizes)}")
        group = min(by_lot, key=sizes.__getitem__)
        sizes[group] += 1
        joining[group].append(replace(entry, group=group))
    return reduce(league.enter_late, joining.values(), contest)
