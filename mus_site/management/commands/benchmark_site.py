import json
from argparse import ArgumentParser
from cProfile import Profile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from rich.console import Console
from rich.progress import track

from games.lab.arena.console import natural, positive
from mus_site.benchmark.cases import CASES
from mus_site.benchmark.meter import Meter
from mus_site.benchmark.report import MOST_CPU_MS, Line, table_of
from mus_site.benchmark.run import bench
from mus_site.benchmark.steps import Case
from mus_site.benchmark.visitors import StepError
from stats.benchmarking import temporary_database

SCALES = (1, 10)


class Command(BaseCommand):
    help = "Measure every page and action at a usual size and at ten times that, in a temporary database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("only", nargs="*", metavar="CASE", help="names or patterns, such as 'club/*'")
        parser.add_argument("--list", action="store_true", help="name the cases, and measure nothing")
        parser.add_argument("--seed", type=natural, default=1, help="of the data; default: %(default)s")
        parser.add_argument("--runs", type=positive, default=5, help="of each case; default: %(default)s")
        parser.add_argument("--json", action="store_true", help="print a JSON object a line")
        parser.add_argument("--profile", type=Path, metavar="FILE", help="for pstats; it slows the cases")

    def handle(self, *args: Any, **options: Any) -> None:
        cases = _chosen(options["only"])
        if options["list"]:
            self.stdout.write("\n".join(case.name for case in cases))
            return
        if connection.vendor != "sqlite" or settings.REDIS_URL:
            raise CommandError("This runs on SQLite alone. Unset DATABASE_URL and REDIS_URL.")
        profile = Profile() if options["profile"] else None
        lines = _measure(cases, options["seed"], options["runs"], Meter(profile))
        if profile:
            profile.dump_stats(options["profile"])
        if options["json"]:
            for line in lines:
                self.stdout.write(json.dumps(msgspec.to_builtins(line) | {"misses": line.misses}))
        else:
            self.stdout.write(table_of(lines))
        slow, growing = sum(one.is_slow for one in lines), sum(one.outgrows for one in lines)
        if slow or growing:
            raise CommandError(
                f"Of {len(lines)} cases, {slow} take over {MOST_CPU_MS} ms at the usual size, "
                f"and {growing} grow faster than what they show."
            )


def _chosen(patterns: list[str]) -> list[Case]:
    for pattern in patterns:
        if not any(fnmatchcase(case.name, pattern) for case in CASES):
            raise CommandError(f"No case is called {pattern!r}. --list names them.")
    return [case for case in CASES if any(fnmatchcase(case.name, one) for one in patterns or ["*"])]


def _measure(cases: list[Case], seed: int, runs: int, meter: Meter) -> list[Line]:
    # Drawn only between cases, since a thread that redraws it would be counted.
    bar: dict[str, Any] = {"console": Console(stderr=True), "auto_refresh": False, "transient": True}
    try:
        with temporary_database(), bench(seed, meter) as ready:
            usual, large = (
                list(track(ready.costs(cases, scale, runs), f"Size ×{scale}", len(cases), **bar))
                for scale in SCALES
            )
    except StepError as error:
        raise CommandError(str(error)) from None
    return [Line(case.name, *costs) for case, *costs in zip(cases, usual, large, strict=True)]
