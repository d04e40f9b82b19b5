from rooms.tournaments.formats.contest import (
    changes,
    enter_late,
    is_out,
    is_over,
    podium,
    record,
    reinstate,
    withdraw,
)
from rooms.tournaments.formats.errors import Problem
from rooms.tournaments.formats.knockout import bracket, third_place
from rooms.tournaments.formats.records import Format, Result
from rooms.tournaments.formats.results import BOTH_ABSENT
from rooms.tournaments.formats.standings import tables
from tests.tournaments.formats.playing import beat, byes, drawn, matches, play, refusal


def seeded(pairs, secret=1, **plan):
    return drawn(Format.KNOCKOUT, pairs, secret, seeded=range(1, pairs + 1), **plan)


def test_seeds_meet_as_late_as_can_be():
    for pairs in (3, 5, 8, 11, 24):
        for secret in range(5):
            contest = play(seeded(pairs, secret))
            last = contest.fixtures[-1].round
            for back in range(last - 1):
                assert {p for f in matches(contest, last - back) for p in (f.a, f.b)} == set(
                    range(1, 2 ** (back + 1) + 1)
                )


def test_byes_are_by_lot():
    assert {pair for secret in range(40) for pair in byes(drawn(Format.KNOCKOUT, 7, secret))} == {
        *range(1, 8)
    }
    assert {pair for secret in range(40) for pair in byes(seeded(7, secret))} == {1, 2, 3, 4}


def test_tables_are_numbered_without_gaps():
    assert [f.position for f in matches(enter_late(seeded(11), 12), 1)] == [0, 1, 2, 3]


def test_the_semi_finals_losers_share_third_place():
    contest = play(seeded(8))
    first, second, third = podium(contest)
    assert (first, second, set(third)) == ((1,), (2,), {3, 4})
    assert [row.place for row in tables(contest)[0]] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_third_place_is_played_in_the_finals_round_on_the_usual_terms():
    contest = beat(play(seeded(4, third_place=True, to_win_final=4), through=1), 1, 2)
    assert not is_over(contest)
    assert [is_out(contest, pair) for pair in (1, 2, 3, 4)] == [True, True, False, False]
    assert refusal(withdraw, contest, 1) is Problem.NOBODY_LEFT
    contest = beat(contest, 4, 3)
    assert [(f.round, f.result) for f in contest.fixtures[2:]] == [(2, Result(4, 0)), (2, Result(3, 0))]
    assert podium(contest) == ((1,), (2,), (4,))


def test_three_pairs_need_no_match_for_third_place():
    contest = play(seeded(3, third_place=True))
    assert third_place(contest) is None
    assert podium(contest) == ((1,), (2,), (3,))


def test_a_correction_keeps_the_other_half():
    before = play(seeded(8))
    change = changes(before, beat(before, 8, 1))
    assert [{f.a, f.b} for f in change.dropped] == [{1, 4}, {1, 2}]
    assert [{f.a, f.b} for f in change.added] == [{8, 4}]


def test_two_absent_pairs_leave_a_bye_but_not_in_the_final():
    contest = seeded(4)
    assert podium(play(record(contest, contest.fixtures[0].id, BOTH_ABSENT)))[:2] == ((2,), (3,))
    contest = play(contest, through=1)
    assert refusal(record, contest, contest.fixtures[-1].id, BOTH_ABSENT) is Problem.NOBODY_LEFT


def test_a_walkover_stands_when_its_winner_withdraws_later():
    before = beat(beat(withdraw(seeded(8), 1), 4, 5), 8, 4)
    after = withdraw(before, 8)
    assert after.fixtures == before.fixtures
    assert podium(play(after))[:2] == ((2,), (8,))


def test_a_pair_that_comes_back_has_its_match_again():
    before = beat(seeded(4), 2, 3)
    assert reinstate(withdraw(before, 1), 1).fixtures == before.fixtures


def test_a_late_pair_takes_a_bye_that_upsets_no_known_match():
    for secret in range(8):
        before = seeded(5, secret)
        after = enter_late(before, 6)
        assert [f.b for f in changes(before, after).dropped] == [None]
        assert sum(slot.b.bye for slot in bracket(after)[0]) == 2


def test_a_late_pair_needs_a_bye_and_an_unplayed_second_round():
    assert refusal(enter_late, seeded(8), 9) is Problem.NO_PLACE
    assert refusal(enter_late, play(seeded(7), through=2), 9) is Problem.TOO_LATE
