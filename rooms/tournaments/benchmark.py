"""Simulated evenings, with the real draws, seating and estimate, and matches of uneven length."""

from math import exp
from random import Random

from msgspec import Struct

from games.engine.match import Rules
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats import estimate
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Fixture, Plan, Result, Seating
from rooms.tournaments.formats.seating import note_results, pairs_of, reseat

RULES = Rules()
#: A game's length is log-normal, with this standard deviation of its logarithm.
GAME_SPREAD = 0.4
#: A whole bar is up to so many times slower or quicker than the estimate assumes.
BAR_SPREAD = 4 / 3
_START = 1_000_000


class Evening(Struct, frozen=True):
    seconds: int
    #: At the draw and after each result: the seconds gone, and the whole length as then estimated.
    estimates: list[tuple[int, int]]

    def error_at(self, share: float) -> int:
        """Of the estimate on show when that share of the evening had gone. Above 0, it said too late."""
        return [length for gone, length in self.estimates if gone <= share * self.seconds][-1] - self.seconds


def play(plan: Plan, pairs: int, hall: Hall, seed: int, bar_spread: float = BAR_SPREAD) -> Evening:
    """With the same seed, a match between two pairs goes the same way however the tables are given out."""
    slowness, usual = bar_spread ** Random(seed).uniform(-1, 1), estimate.usual_seconds(RULES)
    contest, now = contests.draw(plan, range(1, pairs + 1), seed), _START
    seating, estimates = reseat(contest, Seating(), hall, now)[0], []
    while seating.seats:
        estimates.append((now - _START, estimate.end(contest, seating, hall, now, usual, usual) - _START))
        fixtures = {one.id: one for one in contest.fixtures}
        played = {seat: _match(fixtures[seat.fixture], seed, slowness) for seat in seating.seats}
        now, fixture_id, result = min(
            (seat.since + seconds, seat.fixture, result) for seat, (seconds, result) in played.items()
        )
        contest = contests.record(contest, fixture_id, result)
        decided = [one for one in contest.fixtures if one.id == fixture_id]
        seating = reseat(contest, note_results(seating, decided, now), hall, now)[0]
    assert contests.is_over(contest)
    return Evening(now - _START, estimates)


def _match(fixture: Fixture, seed: int, slowness: float) -> tuple[int, Result]:
    rng, games, seconds = Random(f"{seed}/{fixture.round}/{pairs_of(fixture)}"), [0, 0], 0.0
    while max(games) < RULES.games_per_vaca:
        games[rng.randrange(2)] += 1
        seconds += estimate.GAME_SECONDS * rng.lognormvariate(0, GAME_SPREAD) / exp(GAME_SPREAD**2 / 2)
    return round(slowness * (seconds + estimate.CHANGEOVER_SECONDS)), Result(games[0], games[1])
