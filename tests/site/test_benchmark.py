"""`mus benchmark_site` must keep up with the site. None of this measures anything."""

import json
import subprocess
import sys
from fnmatch import fnmatchcase

import pytest
from django.core.management import CommandError, call_command

from mus_site.benchmark import coverage
from mus_site.benchmark.cases import CASES, LEFT_OUT
from mus_site.benchmark.report import Line
from mus_site.benchmark.run import Cost
from mus_site.benchmark.visitors import Weight
from tests.released import CHECKOUT


def test_every_address_action_and_message_has_a_case_or_a_reason_for_none():
    unasked = coverage.offered() - coverage.asked_by(CASES)
    forgotten = {one for one in unasked if not any(fnmatchcase(one, pattern) for pattern in LEFT_OUT)}
    assert not forgotten, "Add a case, or a line of LEFT_OUT, in mus_site/benchmark/cases/."
    assert [pattern for pattern in LEFT_OUT if not any(fnmatchcase(one, pattern) for one in unasked)] == []


def test_a_case_covers_only_what_it_measures():
    others = [case for case in CASES if case.name not in ("club/void", "league/delete", "socket/swap")]
    lost = (coverage.asked_by(CASES) - coverage.asked_by(others)) & coverage.offered()
    assert sorted(one.rpartition("/")[2] or one.split("/")[-2] for one in lost) == [
        " delete",
        "socket swap",
        "void",
    ]


def test_no_two_cases_share_a_name():
    assert len({case.name for case in CASES}) == len(CASES)


@pytest.mark.parametrize(
    ("usual_ms", "large_ms", "large_bytes", "misses"),
    [
        (50, 50, 1000, []),
        (51, 51, 1000, ["slow"]),
        (20, 200, 10_000, []),
        (20, 70, 2000, ["grows"]),
        (2, 6, 1000, []),
    ],
)
def test_the_targets(usual_ms, large_ms, large_bytes, misses):
    line = Line("case", Cost(usual_ms, 1, Weight(1000, 1)), Cost(large_ms, 1, Weight(large_bytes, 1)))
    assert line.misses == misses


def test_an_unknown_case_is_named():
    with pytest.raises(CommandError, match="No case is called 'club/nothing'"):
        call_command("benchmark_site", "club/*", "club/nothing")


@pytest.mark.sweep
def test_the_site_does_what_each_case_asks():
    command = [sys.executable, "manage.py", "benchmark_site", "--runs", "1", "--seed", "5", "--json"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    measured = [json.loads(line)["case"] for line in done.stdout.splitlines()]
    assert measured == [case.name for case in CASES], done.stderr
