"""The matches that must end before a pair's next rivals are known."""

from rooms.tournaments.formats import knockout, league
from rooms.tournaments.formats.knockout import Slot
from rooms.tournaments.formats.records import Contest, Fixture


def awaited(contest: Contest, pair: int) -> list[Fixture]:
    """For a pair that is still in, and has no open fixture."""
    columns, playing = knockout.bracket(contest), [one for one in contest.fixtures if one.is_open]
    if not columns:
        return playing

    def in_group(group: int | None) -> list[Fixture]:
        return [one for one in league.fixtures_of(contest) if one.is_open and one.group == group]

    def before(depth: int, index: int) -> list[Fixture]:
        slot = columns[depth][index]
        if slot.fixture:
            return [slot.fixture] if slot.fixture.is_open else []
        if depth:
            return before(depth - 1, 2 * index) + before(depth - 1, 2 * index + 1)
        return [one for side in (slot.a, slot.b) if not side.is_known for one in in_group(side.group)]

    def is_theirs(slot: Slot | None) -> bool:
        return slot is not None and slot.fixture is None and pair in (slot.a.pair, slot.b.pair)

    if is_theirs(knockout.third_place(contest)):
        return before(len(columns) - 1, 0)
    for depth in reversed(range(len(columns))):
        for index, slot in enumerate(columns[depth]):
            if is_theirs(slot):
                return list(dict.fromkeys(before(depth, index)))
    return in_group(next(entry.group for entry in contest.entries if entry.pair == pair))
