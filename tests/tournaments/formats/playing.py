"""Short ways to take a contest forward."""

import pytest

from rooms.tournaments.formats.contest import draw, is_over, record
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.records import Plan, Result
from rooms.tournaments.formats.results import to_win


def drawn(format, pairs, secret=1, seeded=(), **plan):
    """The pairs are 1, 2, 3 and so on."""
    return draw(Plan(format=format, **plan), range(1, pairs + 1), secret, seeded=seeded)


def matches(contest, round=None):
    return [f for f in contest.fixtures if f.b is not None and round in (None, f.round)]


def byes(contest, round=None):
    return [f.a for f in contest.fixtures if f.b is None and round in (None, f.round)]


def open_fixtures(contest):
    return [f for f in contest.fixtures if f.is_open]


def win(contest, fixture, winner, conceding=0):
    games = to_win(contest, fixture)
    result = Result(games, conceding) if fixture.a == winner else Result(conceding, games)
    return record(contest, fixture.id, result)


def beat(contest, winner, loser, conceding=0):
    fixture = next(f for f in contest.fixtures if {f.a, f.b} == {winner, loser})
    return win(contest, fixture, winner, conceding)


def reverse(contest, fixture):
    return win(contest, fixture, fixture.losers[0])


def play(contest, through=1000, winner=min):
    """The lower number wins."""
    while not is_over(contest) and (fixture := open_fixtures(contest)[0]).round <= through:
        contest = win(contest, fixture, winner(fixture.a, fixture.b))
    return contest


def refusal(action, *arguments, **options):
    with pytest.raises(FormatError) as caught:
        action(*arguments, **options)
    return caught.value.problem
