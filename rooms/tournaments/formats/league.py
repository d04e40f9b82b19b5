"""All play all, in a league or in each group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from rooms.tournaments.formats.chance import shuffled
from rooms.tournaments.formats.programme import ANYWHERE, NEW, numbered
from rooms.tournaments.formats.ranking import Row, by_wins, tallies
from rooms.tournaments.formats.records import Contest, Entry, Fixture, Stage

#: With None, the first pair rests.
Meeting = tuple[int, int | None]


def rounds_in_a_leg(pairs: int) -> int:
    return pairs if pairs % 2 else pairs - 1


def members(contest: Contest) -> list[list[int]]:
    """By group. A league is one group."""
    groups: list[list[int]] = [[] for _ in range(1 + max(entry.group for entry in contest.entries))]
    for entry in contest.entries:
        groups[entry.group].append(entry.pair)
    return groups


def fixtures_of(contest: Contest) -> tuple[Fixture, ...]:
    """Those before any bracket."""
    end = len(contest.fixtures)
    while end and contest.fixtures[end - 1].stage is not Stage.TABLE:
        end -= 1
    return contest.fixtures[:end]


def draw(contest: Contest) -> Contest:
    fixtures = []
    stage, ids = Stage.TABLE, count(contest.next_id)
    schedules = [
        _schedule(shuffled(pairs, contest.secret, "schedule"), contest.plan.legs)
        for pairs in members(contest)
    ]
    for number in range(1, 1 + max(map(len, schedules))):
        meetings = [
            (a, b, group)
            for group, rounds in enumerate(schedules)
            if number <= len(rounds)
            for a, b in rounds[number - 1]
        ]
        matches = [meeting for meeting in meetings if meeting[1] is not None]
        rests = [meeting for meeting in meetings if meeting[1] is None]
        for alike in (matches, rests):
            fixtures += [
                Fixture(next(ids), stage, number, position, a, b, group=group)
                for position, (a, b, group) in enumerate(alike)
            ]
    return replace(contest, fixtures=tuple(fixtures), next_id=next(ids))


def _schedule(pairs: Sequence[int], legs: int) -> list[list[Meeting]]:
    """The circle method. The first round is the second pair against the last, and so on inwards."""
    ring, centre = (list(pairs), None) if len(pairs) % 2 else (list(pairs[:-1]), pairs[-1])
    rounds: list[list[Meeting]] = []
    for turn in range(len(ring)):
        across = range(1, len(ring) // 2 + 1)
        meetings: list[Meeting] = [(ring[(turn + step) % len(ring)], ring[turn - step]) for step in across]
        rounds.append([*meetings, (ring[turn], centre)])
    if legs == 1:
        return rounds
    return rounds + [[(a, b) if b is None else (b, a) for a, b in meetings] for meetings in rounds]


def tables(contest: Contest) -> tuple[tuple[Row, ...], ...]:
    counted = tallies(contest, fixtures_of(contest))
    return tuple(by_wins(contest, (counted[pair] for pair in pairs)) for pairs in members(contest))


def withdrawn(contest: Contest, entry: Entry) -> Entry:
    own = [
        fixture
        for fixture in fixtures_of(contest)
        if entry.pair in (fixture.a, fixture.b) and fixture.b is not None and not fixture.void
    ]
    decided = sum(fixture.result is not None for fixture in own)
    return replace(entry, withdrawn=True, struck_out=2 * decided < len(own))


def second_round_has_begun(contest: Contest) -> bool:
    """A fixture played early does not begin it, until such fixtures outnumber those left in the first."""
    later = [fixture for fixture in contest.fixtures if fixture.round > 1 and fixture.is_entered]
    left = sum(fixture.is_open for fixture in contest.fixtures if fixture.round == 1)
    return len(later) > left or any(fixture.stage is not Stage.TABLE for fixture in later)


def enter_late(contest: Contest, late: Sequence[Entry]) -> Contest:
    """They join one group. Its schedule is made again once, however many they are."""
    group, pairs = late[0].group, [entry.pair for entry in late]
    rivals, legs = members(contest)[group], contest.plan.legs
    own = [fixture for fixture in fixtures_of(contest) if fixture.group == group]
    others = [each for each in contest.fixtures if each.stage is not Stage.TABLE or each.group != group]
    if len(late) == 1 and len(rivals) % 2:
        fixtures = _without_clashes(list(_against_those_resting(own, late[0], rivals, legs)))
    else:
        fixtures = _without_clashes(list(_rescheduled(own, [*rivals, *pairs], group, legs)))
    contest = numbered(contest, fixtures + [each for each in others if each.stage is Stage.TABLE])
    bracket = tuple(each for each in others if each.stage is not Stage.TABLE)
    return replace(contest, entries=(*contest.entries, *late), fixtures=contest.fixtures + bracket)


def _new(number: int, a: int, b: int | None, group: int) -> Fixture:
    return Fixture(NEW, Stage.TABLE, number, ANYWHERE, a, b, group=group)


def _is_pinned(fixture: Fixture) -> bool:
    """Played, or in the first round and so perhaps being played."""
    return fixture.b is not None and (fixture.is_entered or (fixture.round == 1 and fixture.id != NEW))


def _against_those_resting(
    own: list[Fixture], late: Entry, rivals: list[int], legs: int
) -> Iterator[Fixture]:
    yield from (fixture for fixture in own if fixture.b is not None)
    rests = defaultdict(list)
    for fixture in own:
        if fixture.b is None:
            rests[fixture.a].append(fixture.round)
    for rival in rivals:
        # An earlier late entry may have cost it a rest.
        for number in (rests[rival] + [own[-1].round] * legs)[:legs]:
            yield _new(number, rival, late.pair, late.group)


def _rescheduled(own: list[Fixture], pairs: list[int], group: int, legs: int) -> Iterator[Fixture]:
    """A longer schedule that opens with the same matches. Pairs that had none meet, and an odd one rests."""
    opening = [(fixture.a, fixture.b) for fixture in own if fixture.round == 1 and fixture.b is not None]
    playing = {pair for meeting in opening for pair in meeting}
    free = [pair for pair in pairs if pair not in playing]
    opening += zip(free[::2], free[1::2], strict=False)
    first, *last = free[-1:] if len(free) % 2 else opening.pop()
    rounds = _schedule([first, *(a for a, _ in opening), *(b for _, b in reversed(opening)), *last], legs)
    existing = defaultdict(list)
    for fixture in reversed(own):
        existing[frozenset((fixture.a, fixture.b))].append(fixture)
    planned = [
        [(existing[frozenset((a, b))] or [_new(0, a, b, group)]).pop() for a, b in meetings]
        for meetings in rounds
    ]
    # A round with a fixture that was played early takes that fixture's number, if it can.
    numbers: dict[int, int] = {}
    for index, fixtures in enumerate(planned):
        for fixture in filter(_is_pinned, fixtures):
            if index not in numbers and fixture.round not in numbers.values():
                numbers[index] = fixture.round
    taken = set(numbers.values())
    unused = (number for number in count(1) if number not in taken)
    for index, fixtures in enumerate(planned):
        number = numbers.get(index) or next(unused)
        for fixture in fixtures:
            stays = fixture.round == number or _is_pinned(fixture)
            yield fixture if stays else replace(fixture, round=number, position=ANYWHERE)


def _without_clashes(fixtures: list[Fixture]) -> list[Fixture]:
    """A match that finds one of its pairs busy moves to the first round with both free, or to a new one."""
    busy: dict[int | None, set[int]] = defaultdict(set)
    placed, moved = [], []

    def place(fixture: Fixture) -> None:
        placed.append(fixture)
        busy[fixture.a].add(fixture.round)
        busy[fixture.b].add(fixture.round)

    matches = [fixture for fixture in fixtures if fixture.b is not None]
    for fixture in sorted(matches, key=_is_pinned, reverse=True):
        if fixture.round in busy[fixture.a] or fixture.round in busy[fixture.b]:
            moved.append(fixture)
        else:
            place(fixture)
    for fixture in moved:
        taken = busy[fixture.a] | busy[fixture.b]
        place(replace(fixture, round=next(each for each in count(2) if each not in taken), position=ANYWHERE))
    return placed + [rest for rest in fixtures if rest.b is None and rest.round not in busy[rest.a]]
