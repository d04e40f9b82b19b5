from hashlib import sha256

import msgspec
import pytest

from rooms.tournaments.formats.contest import (
    current_round,
    draw,
    enter_late,
    is_out,
    record,
    reinstate,
    withdraw,
)
from rooms.tournaments.formats.errors import Problem
from rooms.tournaments.formats.records import Ending, Format, Plan, Result
from rooms.tournaments.formats.results import walkover
from tests.tournaments.formats.playing import drawn, play, refusal

every_format = pytest.mark.parametrize("format", Format)


@every_format
def test_a_draw_needs_a_proper_list(format):
    assert refusal(drawn, format, 2) is Problem.TOO_FEW_PAIRS
    assert refusal(drawn, format, 129) is Problem.TOO_MANY_PAIRS
    assert refusal(drawn, format, 4, seeded=[5]) is Problem.UNKNOWN_PAIR
    assert refusal(draw, Plan(format=format), [1, 2, 2], 1) is Problem.ALREADY_ENTERED


@pytest.mark.parametrize("plan", [{"legs": 3}, {"advancing": 3}, {"lives": 0}, {"groups": -1}, {"to_win": 0}])
def test_a_plan_has_limits(plan):
    assert refusal(drawn, Format.GROUPS, 12, **plan) is Problem.BAD_PLAN


@pytest.mark.parametrize(
    "result",
    [
        Result(3, 3),
        Result(3, -1),
        Result(0, 0),
        Result(3, 1, Ending.WALKOVER),
        Result(3, 0, Ending.BOTH_ABSENT),
        Result(3, 0, Ending.WITHDRAWAL),
    ],
)
def test_a_score_must_be_possible(result):
    assert refusal(record, drawn(Format.LEAGUE, 4), 1, result) is Problem.BAD_SCORE


@every_format
def test_strangers_byes_and_repeats_are_refused(format):
    contest = drawn(format, 5)
    bye = next(f for f in contest.fixtures if f.b is None)
    for fixture_id in (bye.id, 999):
        assert refusal(record, contest, fixture_id, Result(3, 0)) is Problem.UNKNOWN_FIXTURE
    for action in (withdraw, reinstate, is_out):
        assert refusal(action, contest, 9) is Problem.UNKNOWN_PAIR
    assert refusal(walkover, contest, contest.fixtures[0], 9) is Problem.UNKNOWN_PAIR
    assert refusal(enter_late, contest, 1) is Problem.ALREADY_ENTERED


@every_format
def test_nobody_comes_or_goes_after_the_end(format):
    contest = play(drawn(format, 5))
    assert refusal(withdraw, contest, 1) is refusal(enter_late, contest, 9) is Problem.FINISHED
    assert current_round(contest) == contest.fixtures[-1].round


def test_a_full_contest_takes_no_late_entry():
    assert refusal(enter_late, drawn(Format.GROUPS, 128), 200) is Problem.TOO_MANY_PAIRS


@every_format
def test_doing_it_a_second_time_changes_nothing(format):
    contest = withdraw(play(drawn(format, 9), through=2), 1)
    entered = next(f for f in contest.fixtures if f.is_entered and not f.void)
    assert (
        withdraw(contest, 1)
        == reinstate(contest, 2)
        == record(contest, entered.id, entered.result)
        == contest
    )


@every_format
def test_the_secret_decides_the_draw_and_the_order_of_the_list_does_not(format):
    plan, pairs = Plan(format=format), list(range(1, 12))
    assert (
        draw(plan, pairs, 1).fixtures == draw(plan, pairs[::-1], 1).fixtures != draw(plan, pairs, 2).fixtures
    )


def test_draws_are_the_same_on_every_python_and_with_every_rustworkx():
    played = [play(drawn(format, 21, secret=2**62)).fixtures for format in Format]
    assert sha256(msgspec.json.encode(played)).hexdigest()[:16] == "f706378f71dc63e5"
