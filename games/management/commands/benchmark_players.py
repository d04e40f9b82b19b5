from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.lab.arena.benchmark import CONTESTS, Benchmark
from games.lab.arena.console import natural, positive, progress_bar

#: Kept for the published figures. Tune on other seeds.
BENCHMARK_SEED = 90210


class Command(BaseCommand):
    help = "Measure the computer players against their targets, and print the tables as Markdown."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=positive, default=2000, help="for each figure (default 2000)")
        parser.add_argument("--seed", type=natural, default=BENCHMARK_SEED, help=f"default {BENCHMARK_SEED}")
        parser.add_argument("--jobs", type=positive, help="processes to use (default: one for each core)")

    def handle(self, *args: str, **options: Any) -> None:
        with progress_bar("Games", CONTESTS * options["games"]) as progress:
            lines = list(Benchmark(options["games"], options["seed"], options["jobs"], progress).lines())
        self.stdout.write("\n".join(lines))
