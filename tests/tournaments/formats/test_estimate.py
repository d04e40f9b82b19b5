from io import StringIO
from statistics import mean

import pytest
from django.core.management import call_command

from games.engine.match import Length, Rules
from rooms.tournaments import benchmark
from rooms.tournaments.formats import estimate
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Format, Plan, Seating
from tests.tournaments.formats.playing import drawn

MATCH = 1800


@pytest.mark.parametrize(
    ("rules", "minutes"),
    [
        (Rules(length=Length.GAME), 15),
        (Rules(length=Length.GAME, target=30), 12),
        (Rules(games_per_vaca=2), 33),
        (Rules(games_per_vaca=3), 52.5),
        (Rules(length=Length.PARTIDA), 78),
    ],
)
def test_the_terms_suggest_a_matchs_length(rules, minutes):
    assert estimate.usual_seconds(rules) == minutes * 60


@pytest.mark.parametrize("by_rounds", [False, True])
def test_at_one_table_the_matches_and_a_longer_final_add_up(by_rounds):
    hall = Hall(tables=1, by_rounds=by_rounds, start=600)
    assert estimate.end(drawn(Format.KNOCKOUT, 8), Seating(), hall, 0, MATCH, 2 * MATCH) == 600 + 8 * MATCH


def test_a_final_with_a_time_is_not_expected_before_it():
    hall = Hall(round_starts={2: 10 * MATCH})
    assert estimate.end(drawn(Format.KNOCKOUT, 4), Seating(), hall, 0, MATCH, MATCH) == 11 * MATCH


def test_results_typed_at_once_or_the_next_day_do_not_set_the_pace():
    assert estimate.pace(Seating(lengths=(5, 50 * MATCH)), MATCH, 0) == MATCH
    assert estimate.pace(Seating(lengths=(2 * MATCH, 2 * MATCH)), MATCH, 0) == 1.5 * MATCH


@pytest.mark.parametrize("by_rounds", [False, True])
@pytest.mark.parametrize("format", Format)
def test_halfway_through_the_estimate_is_within_a_fifth_of_the_evening(format, by_rounds):
    hall = Hall(tables=3, by_rounds=by_rounds)
    evenings = [benchmark.play(Plan(format=format), 8, hall, seed) for seed in range(8)]
    assert mean(abs(one.error_at(0.5)) / one.seconds for one in evenings) < 0.2


def test_the_benchmark_reports_on_every_format():
    call_command("benchmark_tournaments", pairs=6, tables=2, evenings=2, stdout=(out := StringIO()))
    assert [line.split(":")[0] for line in out.getvalue().splitlines() if "sooner" in line] == list(Format)
