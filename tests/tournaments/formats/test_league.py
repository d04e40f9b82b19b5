from random import Random

import pytest

from rooms.tournaments.formats.contest import (
    changes,
    enter_late,
    is_out,
    may_enter_late,
    podium,
    record,
    reinstate,
    withdraw,
)
from rooms.tournaments.formats.errors import Problem
from rooms.tournaments.formats.knockout import bracket, third_place
from rooms.tournaments.formats.records import Ending, Format, Result
from rooms.tournaments.formats.standings import tables
from tests.tournaments.formats.invariants import check_all_meet, check_shape
from tests.tournaments.formats.playing import beat, byes, drawn, matches, play, refusal, win


def test_a_league_has_a_podium_and_no_final():
    contest = play(drawn(Format.LEAGUE, 5, to_win_final=5))
    assert podium(contest) == ((1,), (2,), (3,))
    assert not any(f.final for f in contest.fixtures)
    assert (bracket(contest), third_place(contest)) == ((), None)


def test_a_withdrawal_before_half_way_voids_the_results():
    before = beat(drawn(Format.LEAGUE, 5), 2, 1)
    contest = withdraw(before, 1)
    assert all(f.void == (1 in (f.a, f.b)) for f in contest.fixtures)
    assert not any(row.played for row in tables(contest)[0])
    void = next(f for f in matches(contest) if f.void)
    assert refusal(record, contest, void.id, Result(3, 0)) is Problem.UNKNOWN_FIXTURE
    assert reinstate(contest, 1) == before


def test_a_withdrawal_at_half_way_gives_walkovers_and_cannot_win():
    contest = withdraw(beat(beat(drawn(Format.LEAGUE, 5), 1, 2), 1, 3), 1)
    given = [f for f in contest.fixtures if f.result and f.result.ending is Ending.WITHDRAWAL]
    assert sorted(f.winner for f in given) == [4, 5]
    assert refusal(record, contest, given[0].id, None) is Problem.WITHDRAWN
    last = tables(contest)[0][-1]
    assert (last.pair, last.won, last.withdrawn) == (1, 2, True)


def test_a_pair_is_out_once_it_has_played_everybody():
    contest = beat(beat(drawn(Format.LEAGUE, 3), 1, 2), 1, 3)
    assert [is_out(contest, pair) for pair in (1, 2, 3)] == [True, False, False]


def test_a_late_pair_plays_whoever_was_resting():
    before = drawn(Format.LEAGUE, 7, legs=2)
    after = enter_late(before, 8)
    assert set(matches(before)) < set(after.fixtures)
    assert [f.a for f in changes(before, after).added] == byes(before)


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("pairs", [4, 6, 10])
def test_a_late_pair_lengthens_an_even_league_and_a_match_played_early_stays(pairs, legs):
    start = drawn(Format.LEAGUE, pairs, legs=legs)
    for early in matches(start)[pairs // 2 :: 3]:
        before = win(start, early, early.a)
        after = enter_late(before, 99)
        check_shape(after)
        check_all_meet(after)
        assert {f for f in before.fixtures if f.result or f.round == 1} < set(after.fixtures)
        assert after.fixtures[-1].round == legs * (pairs + 1)
        assert byes(after, round=1) == [99]


def test_entries_close_when_the_second_round_begins():
    contest = play(drawn(Format.LEAGUE, 6), through=1)
    assert may_enter_late(contest)
    fixture = matches(contest, 2)[0]
    assert refusal(enter_late, win(contest, fixture, fixture.a), 7) is Problem.TOO_LATE


def test_one_match_put_off_does_not_keep_entries_open():
    contest = play(drawn(Format.LEAGUE, 6), through=2)
    assert not may_enter_late(record(contest, contest.fixtures[0].id, None))


@pytest.mark.parametrize("legs", [1, 2])
def test_several_late_pairs_fit_round_several_matches_played_early(legs):
    for secret in range(20):
        contest = drawn(Format.LEAGUE, 8, secret, legs=legs)
        for early in Random(secret).sample(matches(contest)[4:], 4):
            contest = win(contest, early, early.a)
        for late in (9, 10, 11):
            before, contest = contest, enter_late(contest, late)
            check_shape(contest)
            check_all_meet(contest)
            assert {f for f in matches(before) if f.result or f.round == 1} < set(contest.fixtures)
            assert {f.id for f in matches(before)} < {f.id for f in contest.fixtures}


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize(("pairs", "late"), [(3, 2), (3, 3), (4, 2), (4, 5), (7, 4), (8, 8)])
def test_pairs_that_enter_together_get_as_short_a_schedule_as_if_all_had_been_drawn(pairs, late, legs):
    before = drawn(Format.LEAGUE, pairs, legs=legs)
    after, whole = enter_late(before, *range(90, 90 + late)), drawn(Format.LEAGUE, pairs + late, legs=legs)
    check_shape(after)
    check_all_meet(after)
    assert set(matches(before, 1)) < set(after.fixtures)
    assert {f.id for f in matches(before)} < {f.id for f in after.fixtures}
    assert [(f.round, f.b is None) for f in after.fixtures] == [
        (f.round, f.b is None) for f in whole.fixtures
    ]


def test_pairs_that_enter_together_are_refused_if_there_is_not_room_for_all():
    assert refusal(enter_late, drawn(Format.LEAGUE, 4), *range(10, 135)) is Problem.TOO_MANY_PAIRS
    assert refusal(enter_late, drawn(Format.LEAGUE, 4), 9, 9) is Problem.ALREADY_ENTERED
    assert refusal(enter_late, drawn(Format.KNOCKOUT, 7), 8, 9) is Problem.NO_PLACE
