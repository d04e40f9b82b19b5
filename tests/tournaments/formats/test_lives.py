from rooms.tournaments.formats.contest import changes, enter_late, is_out, podium, record, reinstate, withdraw
from rooms.tournaments.formats.errors import Problem
from rooms.tournaments.formats.records import Format
from rooms.tournaments.formats.results import BOTH_ABSENT
from rooms.tournaments.formats.standings import tables
from tests.tournaments.formats.invariants import can_avoid_repeats, losses
from tests.tournaments.formats.playing import byes, drawn, matches, open_fixtures, play, refusal, reverse, win


def test_the_search_for_a_draw_without_repeats_can_fail_and_succeed():
    met = {frozenset((1, rival)) for rival in (2, 3, 4)}
    assert not can_avoid_repeats([1, 2, 3, 4], met, [])
    assert not can_avoid_repeats([1, 2, 3], met, may_rest=[2, 3])
    assert can_avoid_repeats([1, 2, 3], met, may_rest=[1])


def test_equal_losses_meet():
    contest = play(drawn(Format.LIVES, 32, lives=3), through=2)
    lost = losses(contest.fixtures)
    assert [(lost[f.a], lost[f.b]) for f in matches(contest, 3)] == [(0, 0)] * 4 + [(1, 1)] * 8 + [(2, 2)] * 4


def test_the_last_two_play_finals_until_one_is_out():
    contest = play(drawn(Format.LIVES, 4, to_win_final=5), through=3)
    (final,) = open_fixtures(contest)
    again = win(contest, final, 2)
    assert refusal(record, again, again.fixtures[-1].id, BOTH_ABSENT) is Problem.NOBODY_LEFT
    contest = play(again)
    assert [f.round for f in contest.fixtures if f.final] == [4, 5]
    assert podium(contest) == ((1,), (2,), (3,))
    assert [(row.lives, row.out) for row in tables(contest)[0]] == [(1, False), *[(0, True)] * 3]


def test_a_correction_redraws_a_round_that_has_not_begun():
    before = play(drawn(Format.LIVES, 8), through=1)
    after = reverse(before, before.fixtures[0])
    lost = losses(after.fixtures)
    assert [lost[f.a] - lost[f.b] for f in matches(after, 2)] == [0] * 4


def test_a_pair_brought_back_takes_the_place_of_the_one_put_out():
    before = play(drawn(Format.LIVES, 16), through=2)
    lost = losses(before.fixtures)
    decisive = next(f for f in matches(before, 2) if lost[f.losers[0]] == 2)
    other = next(f for f in matches(before, 3) if decisive.winner not in (f.a, f.b))
    before = win(before, other, other.a)
    change = changes(before, reverse(before, decisive))
    (dropped,), (added,) = change.dropped, change.added
    assert {dropped.a, dropped.b} ^ {added.a, added.b} == {decisive.a, decisive.b}
    assert added.round == 3


def test_a_withdrawal_loses_its_match_and_is_not_drawn_again():
    before = drawn(Format.LIVES, 6)
    contest = play(withdraw(before, 1), through=1)
    assert is_out(contest, 1)
    assert [f.losers for f in contest.fixtures if 1 in (f.a, f.b)] == [(1,)]
    assert reinstate(withdraw(before, 1), 1) == before


def test_a_pair_that_comes_back_joins_a_round_that_has_not_begun():
    start = drawn(Format.LIVES, 6)
    first = start.fixtures[0]
    contest = play(withdraw(win(start, first, first.a), first.a), through=1)
    assert len(matches(contest, 2)) == 2
    assert len(matches(reinstate(contest, first.a), 2)) == 3


def test_a_late_pair_takes_on_the_bye_or_gets_one():
    before = play(drawn(Format.LIVES, 5), through=1)
    after = enter_late(before, 6)
    assert [(f.round, f.a, f.b) for f in open_fixtures(after)] == [(1, *byes(before, 1), 6)]
    assert byes(enter_late(after, 7)) == [7]
