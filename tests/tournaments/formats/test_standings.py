"""A worked example for each tie-break. A result is the winner, the loser, and the loser's games of 3."""

from msgspec.structs import replace

from rooms.tournaments.formats.contest import record
from rooms.tournaments.formats.ranking import TieBreak
from rooms.tournaments.formats.records import Format
from rooms.tournaments.formats.results import BOTH_ABSENT, walkover
from rooms.tournaments.formats.standings import tables
from tests.tournaments.formats.playing import beat, drawn, matches

DIFFERENCE, GAMES, MEETINGS, LOT = TieBreak


def table(pairs, *results, **plan):
    """The higher a pair's number, the better its lot."""
    contest = drawn(Format.LEAGUE, pairs, **plan)
    contest = replace(contest, entries=tuple(replace(e, lot=100 - e.pair) for e in contest.entries))
    for result in results:
        contest = beat(contest, *result)
    return [(row.pair, row.decided_by) for row in tables(contest)[0]]


def test_wins_come_before_games():
    assert table(4, (1, 3, 2), (1, 4, 2), (2, 3, 0))[:2] == [(1, None), (2, None)]


def test_game_difference_settles_a_circle_of_three():
    assert table(3, (1, 2, 0), (2, 3, 1), (3, 1, 1))[0] == (1, DIFFERENCE)
    assert table(3, (1, 2, 0), (2, 3, 0), (3, 1, 2)) == [(1, DIFFERENCE), (2, DIFFERENCE), (3, None)]


def test_games_won_come_after_the_difference():
    # 1 has 5-5, and 2 has 3-3.
    assert table(6, (1, 3, 2), (4, 1, 2), (2, 5, 0), (6, 2, 0))[2:4] == [(1, GAMES), (2, None)]


def test_the_match_between_two_comes_after_games():
    assert table(4, (1, 2, 1), (3, 1, 1), (2, 4, 1))[1:3] == [(1, MEETINGS), (2, None)]


def test_the_lot_settles_a_perfect_circle():
    assert table(3, (1, 2, 1), (2, 3, 1), (3, 1, 1)) == [(3, LOT), (2, LOT), (1, None)]


def test_the_organiser_may_put_meetings_second():
    results = (1, 2, 2), (3, 1, 0), (2, 4, 0), (3, 4, 0)
    assert table(4, *results)[1:3] == [(2, DIFFERENCE), (1, None)]
    assert table(4, *results, meetings_second=True)[1:3] == [(1, MEETINGS), (2, None)]


def test_meetings_that_settle_nothing_give_way_to_games():
    circle = (1, 2, 0), (2, 3, 0), (3, 1, 2)
    assert table(3, *circle, meetings_second=True) == [(1, DIFFERENCE), (2, DIFFERENCE), (3, None)]


def test_meetings_are_counted_again_among_those_still_tied():
    # Among the three, 1 and 2 have a win each. Between those two, 1 won.
    results = (1, 2, 2), (2, 3, 0), (3, 4, 0)
    assert table(4, *results, meetings_second=True)[:3] == [(1, MEETINGS), (2, MEETINGS), (3, None)]


def test_a_walkover_gives_full_games_and_two_absent_pairs_both_lose():
    contest = drawn(Format.LEAGUE, 5)
    one, other = matches(contest, 1)
    contest = record(record(contest, one.id, walkover(contest, one, one.b)), other.id, BOTH_ABSENT)
    rows = {r.pair: (r.won, r.lost, r.games_for, r.games_against) for r in tables(contest)[0]}
    assert [rows.pop(pair) for pair in (one.b, one.a, other.a, other.b)] == [
        (1, 0, 3, 0),
        (0, 1, 0, 3),
        (0, 1, 0, 0),
        (0, 1, 0, 0),
    ]
    assert list(rows.values()) == [(0, 0, 0, 0)]
