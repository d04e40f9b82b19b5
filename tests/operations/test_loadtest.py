import json
import sys

import pytest

from tests.programs import require
from tests.server import Server

pytestmark = pytest.mark.services


def test_the_load_test_plays_and_measures_without_touching_the_data_folder(tmp_path):
    mus = Server(tmp_path, [sys.executable, "-m", "mus_site.cli"])
    run = mus.run("loadtest", "--tables", 8, "--seconds", 3, "--churn", 8, "--json")
    figures = json.loads(run.stdout)
    assert [figures[key] for key in ("lost", "unanswered", "refused", "disconnected")] == [0, 0, 0, 0]
    assert 0 < figures["calls"] <= 8
    assert all(figures[key] > 0 for key in ("p99_ms", "relay_p99_ms", "bytes_per_update"))
    assert {"cpu_ratio", "cpu_ms_per_call", "kb_per_socket"} <= set(figures)
    assert "Playing" in run.stderr
    assert not list(tmp_path.glob("*.sqlite3"))


def test_cases_are_reported_beside_the_quiet_run(tmp_path):
    require("redis-server")
    mus = Server(tmp_path, [sys.executable, "-m", "mus_site.cli"])
    cases = ("--odds", 1, "--frozen-redis", "--merge", "--matches", 6, "--crowd", 8, "--crash")
    run = mus.run("loadtest", "--tables", 4, "--seconds", 1, *cases, "--json")
    results = json.loads(run.stdout)["cases"]
    assert list(results) == ["odds", "frozen_redis", "merge", "crowd", "crash"]
    for figures in results.values():
        assert [figures[key] for key in ("lost", "unanswered")] == [0, 0]
        assert figures["p99_to_quiet"] > 0
    assert (results["odds"]["turned_away"], results["merge"]["matches"]) == (0, 6)
    assert results["crowd"]["tables_in"] == 2
    assert (results["crash"]["disconnected"], results["crash"]["clock_calls"]) == (16, 0)


def cases_of(tmp_path, *options):
    mus = Server(tmp_path, [sys.executable, "-m", "mus_site.cli"])
    return json.loads(mus.run("loadtest", "--tables", 2, "--seconds", 1, *options, "--json").stdout)["cases"]


def test_a_tournament_is_drawn_in_each_format(tmp_path):
    results = cases_of(tmp_path, "--draw", 8)
    assert {name: figures["fixtures"] for name, figures in results.items()} == {
        "draw_league": 28,
        "draw_double_league": 56,
        "draw_groups": 12,
        "draw_knockout": 4,
        "draw_lives": 4,
        "draw_next_round": 4,
    }
    assert all(figures["draw_ms"] > 0 and figures["page_ms"] > 0 for figures in results.values())


def test_a_tournaments_round_is_played_online(tmp_path):
    played = cases_of(tmp_path, "--round", 5, "--followers", 2)["round"]
    assert [played[key] for key in ("fixtures", "dealt", "results")] == [2, 2, 2]
    mishaps = (
        "dropped",
        "errors",
        "wrong_results",
        "round_lost",
        "round_unanswered",
        "round_refused",
        "lost",
    )
    assert {played[key] for key in mishaps} == {0}
    assert all(played[key] > 0 for key in ("all_dealt_s", "round_p99_ms", "refreshes", "all_current_s"))


def test_a_slow_flush_is_waited_for_by_every_call(tmp_path):
    mus = Server(tmp_path, [sys.executable, "-m", "mus_site.cli"])
    figures = json.loads(
        mus.run("loadtest", "--tables", 2, "--seconds", 3, "--flush-ms", 200, "--json").stdout
    )
    assert (figures["flush_ms"], figures["lost"], figures["p50_ms"] >= 200) == (200, 0, True)


def test_a_round_to_which_the_players_come_early_is_dealt_at_its_time(tmp_path):
    played = cases_of(tmp_path, "--early", 4, "--followers", 1)["early"]
    assert [played[key] for key in ("fixtures", "dealt", "results")] == [2, 2, 2]
    assert {played[key] for key in ("dealt_too_soon", "dropped", "errors", "wrong_results", "lost")} == {0}
