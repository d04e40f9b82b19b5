"""How long the rest of a tournament will take. `mus benchmark_evenings` says how near it comes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import comb, hypot, sqrt
from random import Random
from statistics import NormalDist, fmean

from msgspec import Struct

from games.engine.match import Length, Rules
from rooms.tournaments.formats import knockout, league, lives
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Contest, Fixture, Format, Seating
from rooms.tournaments.formats.seating import pairs_of

#: Assumed, not measured: a game to 40, and finding the table and reporting the result.
GAME_SECONDS, CHANGEOVER_SECONDS = 12 * 60, 3 * 60
#: The assumption weighs as much as so many matches that were timed.
ASSUMED_MATCHES = 2
#: Outside these multiples of the assumption a time is not a match's: it was typed early, or the next day.
SHORTEST, LONGEST = 0.2, 4
#: The standard deviation of a match's length, over its mean.
UNEVENNESS = 0.3
#: Where rounds overlap, a slow match holds up only so much of what it would round by round.
OVERLAPPING = 0.6
_LIVES_TRIED = 9


class _Step(Struct, frozen=True):
    """A round, or a whole league whose rounds overlap. Its unit of time is a usual match."""

    round: int
    matches: int
    work: float
    #: The most that one pair has to play.
    chain: float


def usual_seconds(rules: Rules) -> int:
    games = 1.0 if rules.length is Length.GAME else _played_to_win(rules.games_per_vaca)
    if rules.length is Length.PARTIDA:
        games *= _played_to_win(rules.vacas_per_partida)
    return round(games * GAME_SECONDS * rules.target / 40) + CHANGEOVER_SECONDS


def _played_to_win(wins: int) -> float:
    """On average, between equals."""
    return sum(played * comb(played - 1, wins - 1) * 0.5 ** (played - 1) for played in range(wins, 2 * wins))


def timed(seating: Seating, usual: int) -> list[int]:
    return [one for one in seating.lengths if SHORTEST * usual <= one <= LONGEST * usual]


def pace(seating: Seating, usual: int, now: int) -> float:
    """The seconds that a match is taking. Those in play count too, since the short ones end first."""
    known = [*timed(seating, usual), *[usual] * ASSUMED_MATCHES]
    so_far = fmean(known)
    playing = [gone for seat in seating.seats if (gone := now - seat.since) <= LONGEST * usual]
    likely = [gone + so_far * _share_left(gone / so_far) for gone in playing]
    return fmean(known + likely) if len(known) > ASSUMED_MATCHES else usual


def end(contest: Contest, seating: Seating, hall: Hall, now: int, usual: int, final: int) -> int:
    """`usual` and `final` are the seconds that the terms suggest for a match, and for the final."""
    unit = pace(seating, usual, now)
    left = {seat.fixture: _share_left((now - seat.since) / unit) for seat in seating.seats}
    steps = list(_steps(contest, hall, left))
    overlap = not hall.by_rounds and contest.plan.format is not Format.LIVES
    time = busy_until = max(0, hall.start - now) / unit
    for step in steps:
        scale = final / usual if step is steps[-1] and contest.plan.format is not Format.LEAGUE else 1
        if (start := (hall.round_starts.get(step.round, 0) - now) / unit) > time:
            time = busy_until = start
        if not overlap:
            time += scale * _round_alone(step, hall)
            continue
        # The longest chain of matches decides, or else the work that the tables have to get through.
        at_once = min(step.matches, hall.limit or step.matches)
        time += scale * step.chain * (1 + OVERLAPPING * _slowest_of(at_once))
        if hall.limit:
            busy_until += scale * step.work / hall.limit
            time = max(time, busy_until + (1 - 1 / hall.limit) / 2 * min(1, step.chain))
    return now + round(time * unit)


def _round_alone(step: _Step, hall: Hall) -> float:
    """For a round that must end before the next begins."""
    if not hall.limit or step.matches <= hall.limit:
        return step.chain * (1 + _slowest_of(step.matches))
    earlier_turns, last = divmod(step.matches - 1, hall.limit)
    if hall.by_rounds:
        delay = _slowest_of(last + 1) * sqrt(earlier_turns + 1)
    else:
        # The last few take the tables that come free first.
        delay = _slowest_of(hall.limit) * (2 * (last + 1) / hall.limit - 1)
    return max(step.chain, 1 + earlier_turns * (step.work - last - 1) / (step.matches - last - 1) + delay)


def _share_left(gone: float) -> float:
    """A match that has outlasted the usual time still has a little to go. A forgotten one has it all."""
    return 1 if gone > LONGEST else min(1, (1 - gone + hypot(1 - gone, UNEVENNESS)) / 2)


def _slowest_of(matches: int) -> float:
    """About how much longer than usual the slowest of so many takes, by Blom's formula."""
    return UNEVENNESS * NormalDist().inv_cdf((matches - 0.375) / (matches + 0.25))


def _steps(contest: Contest, hall: Hall, left: dict[int, float]) -> Iterator[_Step]:
    is_lives = contest.plan.format is Format.LIVES
    drawn = [one for one in (contest.fixtures if is_lives else league.fixtures_of(contest)) if one.is_open]

    def part(fixture: Fixture) -> int:
        """Rounds run together, up to the next that has a time."""
        return fixture.round if hall.by_rounds or is_lives else parts[fixture.round]

    parts, latest = {}, 0
    for number in range(1, contest.fixtures[-1].round + 1):
        parts[number] = latest = number if number in hall.round_starts else latest
    for number, fixtures in groupby(drawn, part):
        yield _step_of(number, fixtures, left)
    if is_lives:
        for number, matches in enumerate(_later_lives(contest, drawn), contest.fixtures[-1].round + 1):
            yield _Step(number, matches, matches, 1)
    third = knockout.third_place(contest)
    for column in knockout.bracket(contest):
        slots = [*column, third] if third and len(column) == 1 else column
        shares = [
            left.get(slot.fixture.id, 1) if slot.fixture else 1
            for slot in slots
            if (slot.fixture.is_open if slot.fixture else not (slot.a.bye or slot.b.bye))
        ]
        if shares:
            yield _Step(column[0].round, len(shares), sum(shares), max(shares))


def _step_of(number: int, fixtures: Iterable[Fixture], left: dict[int, float]) -> _Step:
    load: dict[int, float] = defaultdict(float)
    for fixture in fixtures:
        for pair in pairs_of(fixture):
            load[pair] += left.get(fixture.id, 1)
    return _Step(number, len(load) // 2, sum(load.values()) / 2, max(load.values()))


def _later_lives(contest: Contest, playing: list[Fixture]) -> list[int]:
    """The matches in each round still to be drawn, in a middling one of several ways that it could go."""
    rng, now = Random(0), {row.pair: row.lives or 0 for row in lives.table(contest) if not row.out}

    def one_way() -> list[int]:
        losers = {rng.choice(pairs_of(one)) for one in playing}
        field, rounds = [number - (pair in losers) for pair, number in now.items()], []
        while len(field := sorted(filter(None, field), reverse=True)) > 1:
            rounds.append(len(field) // 2)
            for match in range(rounds[-1]):
                field[2 * match + rng.randrange(2)] -= 1
        return rounds

    return sorted((one_way() for _ in range(_LIVES_TRIED)), key=len)[_LIVES_TRIED // 2]
