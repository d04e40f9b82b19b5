"""Whole contests in every format, with anything happening on the way."""

import os
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rooms.tournaments.formats import contest as rules
from rooms.tournaments.formats.errors import FormatError, Problem
from rooms.tournaments.formats.outlook import outlook
from rooms.tournaments.formats.records import Contest, Format, Plan, Result, Stage
from rooms.tournaments.formats.results import BOTH_ABSENT, to_win, walkover
from tests.tournaments.formats import invariants
from tests.tournaments.formats.playing import byes, matches, open_fixtures

SEED = int(os.environ.get("MUS_SEED", "1"))


def any_plan(chance, format, pairs):
    while True:
        plan = Plan(
            format=format,
            legs=chance.choice((1, 1, 2)),
            groups=chance.choice((0, 0, chance.randint(1, pairs // 3))),
            advancing=chance.choice((1, 2, 2, 4)),
            third_place=chance.random() < 0.5,
            lives=chance.choice((2, 3)),
            meetings_second=chance.random() < 0.5,
            to_win=chance.randint(1, 3),
            to_win_final=chance.randint(1, 5),
        )
        try:
            outlook(plan, pairs)
        except FormatError:
            continue
        return plan


def any_draw(chance, format, pairs):
    numbers = chance.sample(range(1, 1000), pairs)
    seeded = chance.sample(numbers, chance.choice((0, 2, pairs)))
    return rules.draw(any_plan(chance, format, pairs), numbers, chance.getrandbits(63), seeded=seeded)


def any_score(chance, contest, fixture):
    games = to_win(contest, fixture)
    return Result(*chance.sample((games, chance.randrange(games)), 2))


def any_result(chance, contest, fixture):
    luck = chance.random()
    if luck < 0.05:
        return BOTH_ABSENT
    if luck < 0.15:
        return walkover(contest, fixture, chance.choice((fixture.a, fixture.b)))
    return any_score(chance, contest, fixture)


def most_of_the_tables_played(chance, contest):
    """Thousands of results, one call each, would take minutes and show nothing more."""
    waiting = [f.id for f in contest.fixtures if f.is_open and f.stage is Stage.TABLE]
    last_of_each_group = {f.group: f.id for f in contest.fixtures if f.is_open and f.stage is Stage.TABLE}
    filled = set(chance.sample(waiting, max(0, len(waiting) - 6))) - set(last_of_each_group.values())
    fixtures = (
        replace(f, result=any_score(chance, contest, f)) if f.id in filled else f for f in contest.fixtures
    )
    return replace(contest, fixtures=tuple(fixtures))


def a_result(chance, contest):
    fixture = chance.choice(open_fixtures(contest)[: chance.choice((1, 4, 1000))])
    return rules.record(contest, fixture.id, any_result(chance, contest, fixture))


def a_correction(chance, contest):
    entered = [f for f in contest.fixtures if f.is_entered and not f.void]
    if not entered:
        return contest
    fixture = chance.choice(entered)
    result = None if chance.random() < 0.25 else any_result(chance, contest, fixture)
    after = rules.record(contest, fixture.id, result)
    if fixture.stage is not Stage.TABLE and replace(fixture, result=result).losers == fixture.losers:
        assert after.fixtures == tuple(
            replace(f, result=result) if f is fixture else f for f in contest.fixtures
        )
    return after


def a_withdrawal(chance, contest):
    entry = chance.choice(contest.entries)
    after = rules.withdraw(contest, entry.pair)
    assert rules.is_out(after, entry.pair)
    if not entry.withdrawn and contest.plan.format is Format.LEAGUE:
        assert rules.reinstate(after, entry.pair) == contest
    return after


def a_return(chance, contest):
    gone = [entry.pair for entry in contest.entries if entry.withdrawn]
    return rules.reinstate(contest, chance.choice(gone)) if gone else contest


def a_late_entry(chance, contest):
    if not rules.may_enter_late(contest):
        return contest
    pairs = [1000 + len(contest.entries) + one for one in range(chance.choice((1, 1, 2, 3)))]
    pairs = pairs[:1] if rules.bar_to_late_entry(contest, len(pairs)) else pairs
    after = rules.enter_late(contest, *pairs)
    assert all(any(pair in (f.a, f.b) for f in after.fixtures) for pair in pairs)
    assert {f for f in matches(contest) if f.is_entered or f.round == 1} <= set(after.fixtures)
    return after


def live_through(chance, contest, upsets):
    big = len(contest.fixtures) > 60 and contest.fixtures[0].stage is Stage.TABLE
    rate = 0.4 if big else min(0.4, 6 / len(contest.entries))
    step = 0
    while upsets or not rules.is_over(contest):
        step += 1
        assert step < 2000, "it does not end"
        action = a_result
        if upsets and (rules.is_over(contest) or chance.random() < rate):
            upsets -= 1
            action = chance.choice((a_correction, a_correction, a_withdrawal, a_return, a_late_entry))
            action = a_late_entry if step < 4 and chance.random() < 0.5 else action
        try:
            after = action(chance, contest)
        except FormatError as error:
            if error.problem not in (Problem.NOBODY_LEFT, Problem.FINISHED):
                raise
            continue
        if (
            action is not a_result
            or len(contest.entries) < 20
            or len(after.fixtures) != len(contest.fixtures)
        ):
            invariants.check_step(contest, after)
        if action is a_result and not rules.is_over(after):
            pair = chance.choice(contest.entries).pair
            assert rules.is_out(after, pair) or not rules.is_out(contest, pair) or _is_mended(contest)
        if rules.is_over(after):
            invariants.check_champion(after)
        elif action is not a_result and not big:
            assert rules.podium(after) == ()
            invariants.check_standings(after)
        contest = most_of_the_tables_played(chance, after) if big and step == 5 else after
    return contest


def _is_mended(contest):
    """A result is missing from a round of lives before the last, and entering it may bring a pair back."""
    return contest.plan.format is Format.LIVES and rules.current_round(contest) < contest.fixtures[-1].round


def check_an_eventful_contest(format, pairs, seed):
    chance = Random(f"{SEED}/{format}/{pairs}/{seed}")
    contest = live_through(chance, any_draw(chance, format, pairs), upsets=chance.randint(2, 12))
    invariants.check_shape(contest)
    invariants.check_champion(contest)
    invariants.check_standings(contest)
    if format in (Format.LEAGUE, Format.GROUPS):
        invariants.check_all_meet(contest)
    assert msgspec.json.decode(msgspec.json.encode(contest), type=Contest) == contest


def check_the_outlook(format, pairs, seed):
    chance = Random(f"{SEED}/{format}/{pairs}/{seed}")
    contest = any_draw(chance, format, pairs)
    promised = outlook(contest.plan, pairs)
    contest = most_of_the_tables_played(chance, contest)
    while not rules.is_over(contest):
        before, fixture = contest, open_fixtures(contest)[0]
        contest = rules.record(contest, fixture.id, any_score(chance, contest, fixture))
        if format is Format.LIVES and contest.next_id > before.next_id:
            invariants.check_fresh_round(contest)
    assert promised.rounds[0] <= rules.current_round(contest) <= promised.rounds[1]
    assert promised.matches[0] <= len(matches(contest)) <= promised.matches[1]
    busiest = max(Counter(pair for f in matches(contest) for pair in (f.a, f.b)).values())
    assert busiest <= promised.most_for_a_pair
    assert promised.groups == (format is Format.GROUPS) * len({entry.group for entry in contest.entries})
    if format is not Format.LIVES:
        assert (promised.rounds[0], promised.matches[0]) == (promised.rounds[1], promised.matches[1])
    if format is Format.LEAGUE:
        assert busiest == promised.most_for_a_pair
        assert sorted(byes(contest)[:pairs]) == sorted(e.pair for e in contest.entries) * (pairs % 2)
    if format is Format.KNOCKOUT:
        assert byes(contest) == byes(contest, round=1)


@pytest.mark.parametrize("format", Format)
def test_an_eventful_contest_keeps_the_rules(format):
    for pairs in range(3, 13):
        for seed in range(3):
            check_an_eventful_contest(format, pairs, seed)
    for pairs in (17, 32) if format is Format.LEAGUE else (17, 65):
        check_an_eventful_contest(format, pairs, 0)


@pytest.mark.parametrize("format", Format)
def test_the_outlook_is_what_happens(format):
    for pairs in (*range(3, 21), 37, 128):
        check_the_outlook(format, pairs, 0)


@pytest.mark.sweep
@pytest.mark.parametrize("format", Format)
def test_contests_of_all_sizes(format):
    for pairs in range(3, 11):
        for seed in range(3, 18):
            check_an_eventful_contest(format, pairs, seed)
    # Each MUS_SEED takes its own share of the large sizes, which are slow.
    for pairs in (*range(11, 34), *range(34 + SEED % 7, 127, 7), 127, 128):
        (check_the_outlook if pairs % 3 == SEED % 3 else check_an_eventful_contest)(format, pairs, 1)
