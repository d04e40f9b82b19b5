"""All that can happen to a contest. Each change returns a new one, advanced as far as it can go."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from rooms.tournaments.formats import groups, knockout, league, lives
from rooms.tournaments.formats.chance import lot
from rooms.tournaments.formats.errors import FormatError, Problem
from rooms.tournaments.formats.outlook import check
from rooms.tournaments.formats.records import MOST_PAIRS, Contest, Entry, Fixture, Format, Plan, Result
from rooms.tournaments.formats.results import Withdrawals, is_possible, settled
from rooms.tournaments.formats.standings import tables


class Changes(Struct, frozen=True):
    #: As they were, with any result.
    dropped: tuple[Fixture, ...]
    added: tuple[Fixture, ...]
    #: Before and after.
    altered: tuple[tuple[Fixture, Fixture], ...]


def draw(plan: Plan, pairs: Sequence[int], secret: int, *, seeded: Sequence[int] = ()) -> Contest:
    """`seeded` has the best first, and need not have all the pairs."""
    check(plan, len(pairs))
    if len(set(pairs)) < len(pairs):
        raise FormatError(Problem.ALREADY_ENTERED)
    if not set(seeded) <= set(pairs):
        raise FormatError(Problem.UNKNOWN_PAIR)
    seeds = {pair: seed for seed, pair in enumerate(dict.fromkeys(seeded), 1)}
    entries: list[Entry] = []
    for pair in pairs:
        entries.append(Entry(pair, _unshared_lot(secret, pair, entries), seeds.get(pair)))
    contest = Contest(plan=plan, secret=secret, entries=tuple(entries))
    match plan.format:
        case Format.LEAGUE:
            return league.draw(contest)
        case Format.GROUPS:
            return groups.draw(contest)
        case Format.KNOCKOUT:
            return knockout.draw(contest)
        case Format.LIVES:
            return lives.advance(contest)


def record(contest: Contest, fixture_id: int, result: Result | None) -> Contest:
    """Enters a result, corrects it, or with None clears it."""
    fixtures = list(contest.fixtures)
    index = next((index for index, fixture in enumerate(fixtures) if fixture.id == fixture_id), None)
    if index is None or (fixture := fixtures[index]).b is None or fixture.void:
        raise FormatError(Problem.UNKNOWN_FIXTURE)
    if fixture.result is not None and not fixture.is_entered:
        raise FormatError(Problem.WITHDRAWN)
    if result is not None and not is_possible(contest, fixture, result):
        raise FormatError(Problem.BAD_SCORE)
    fixtures[index] = Withdrawals(contest).settle(replace(fixture, result=result))
    return _advanced(contest, replace(contest, fixtures=tuple(fixtures)))


def withdraw(contest: Contest, pair: int) -> Contest:
    entry = _entry(contest, pair)
    if entry.withdrawn:
        return contest
    if is_over(contest):
        raise FormatError(Problem.FINISHED)
    match contest.plan.format:
        case Format.LEAGUE:
            return _with_entry(contest, league.withdrawn(contest, entry))
        case Format.GROUPS:
            return _with_entry(contest, groups.withdrawn(contest, entry))
        case _:
            return _with_entry(contest, replace(entry, withdrawn=True))


def reinstate(contest: Contest, pair: int) -> Contest:
    entry = _entry(contest, pair)
    return _with_entry(contest, replace(entry, withdrawn=False, struck_out=False, keeps_place=False))


def may_enter_late(contest: Contest) -> bool:
    return bar_to_late_entry(contest) is None


def bar_to_late_entry(contest: Contest, pairs: int = 1) -> Problem | None:
    if is_over(contest):
        return Problem.FINISHED
    if contest.plan.format in (Format.LEAGUE, Format.GROUPS):
        begun = league.second_round_has_begun(contest)
    else:
        begun = any(fixture.round > 1 and fixture.is_entered for fixture in contest.fixtures)
    if begun:
        return Problem.TOO_LATE
    if len(contest.entries) + pairs > MOST_PAIRS:
        return Problem.TOO_MANY_PAIRS
    if contest.plan.format is Format.KNOCKOUT and len(knockout.byes(contest)) < pairs:
        return Problem.NO_PLACE
    return None


def enter_late(contest: Contest, *pairs: int) -> Contest:
    entries = list(contest.entries)
    for pair in pairs:
        if any(entry.pair == pair for entry in entries):
            raise FormatError(Problem.ALREADY_ENTERED)
        entries.append(Entry(pair, _unshared_lot(contest.secret, pair, entries), late=True))
    if problem := bar_to_late_entry(contest, len(pairs)):
        raise FormatError(problem)
    late = entries[len(contest.entries) :]
    if contest.plan.format is Format.LEAGUE:
        return settled(league.enter_late(contest, late))
    if contest.plan.format is Format.GROUPS:
        return knockout.advance(settled(groups.enter_late(contest, late)))
    for entry in late:
        if contest.plan.format is Format.KNOCKOUT:
            contest = knockout.advance(knockout.enter_late(contest, entry))
        else:
            contest = lives.advance(settled(lives.enter_late(contest, entry)), changed=1)
    return contest


def changes(before: Contest, after: Contest) -> Changes:
    old = {fixture.id: fixture for fixture in before.fixtures}
    added, altered = [], []
    for fixture in after.fixtures:
        was = old.pop(fixture.id, None)
        if was is None:
            added.append(fixture)
        elif was != fixture:
            altered.append((was, fixture))
    return Changes(tuple(old.values()), tuple(added), tuple(altered))


def current_round(contest: Contest) -> int:
    """The lowest with an open fixture, or else the last."""
    return next((fixture for fixture in contest.fixtures if fixture.is_open), contest.fixtures[-1]).round


def is_over(contest: Contest) -> bool:
    return not any(fixture.is_open for fixture in reversed(contest.fixtures))


def podium(contest: Contest) -> tuple[tuple[int, ...], ...]:
    """First, second and third, once it is over. Only the first is sure to hold exactly one pair."""
    if not is_over(contest):
        return ()
    rows = knockout.table(contest) if knockout.has_bracket(contest) else tables(contest)[0]
    if contest.plan.format is Format.LEAGUE:
        rows = tuple(row for row in rows if not row.withdrawn)
    first, second, third = (tuple(row.pair for row in rows if row.place == place) for place in (1, 2, 3))
    if contest.plan.format is Format.GROUPS and len(groups.lines(contest)) == 2:
        # With no semi-finals, third place is for those who just missed the final.
        missed = (row for rows in tables(contest) for row in rows if row.place == contest.plan.advancing + 1)
        third = tuple(row.pair for row in missed if not row.withdrawn)
    return first, second, third


def is_out(contest: Contest, pair: int) -> bool:
    """It will play no more, which is true of a champion too."""
    entry = _entry(contest, pair)
    if entry.withdrawn or is_over(contest):
        return True
    if any(pair in (fixture.a, fixture.b) and fixture.is_open for fixture in contest.fixtures):
        return False
    match contest.plan.format:
        case Format.LEAGUE:
            return True
        case Format.LIVES:
            return pair not in lives.left(contest, contest.fixtures)
        case _:
            return entry.group not in groups.unfinished(contest) and not knockout.will_play(contest, pair)


def _entry(contest: Contest, pair: int) -> Entry:
    for entry in contest.entries:
        if entry.pair == pair:
            return entry
    raise FormatError(Problem.UNKNOWN_PAIR)


def _unshared_lot(secret: int, pair: int, entries: Sequence[Entry]) -> int:
    taken = {entry.lot for entry in entries}
    return next(number for number in count(lot(secret, f"lot/{pair}")) if number not in taken)


def _with_entry(contest: Contest, changed: Entry) -> Contest:
    entries = tuple(changed if entry.pair == changed.pair else entry for entry in contest.entries)
    return _advanced(contest, settled(replace(contest, entries=entries)))


def _advanced(before: Contest, contest: Contest) -> Contest:
    if knockout.has_bracket(contest):
        contest = knockout.advance(contest)
    elif contest.plan.format is Format.LIVES:
        contest = lives.advance(contest, lives.first_change(before, contest))
    if not _can_be_won(contest):
        raise FormatError(Problem.NOBODY_LEFT)
    return contest


def _can_be_won(contest: Contest) -> bool:
    match contest.plan.format:
        case Format.LEAGUE:
            return not all(entry.withdrawn for entry in contest.entries)
        case Format.LIVES:
            return bool(lives.left(contest, contest.fixtures))
        case _:
            return bool(groups.unfinished(contest)) or not all(row.out for row in knockout.table(contest))
