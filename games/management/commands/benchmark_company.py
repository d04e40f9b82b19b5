from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.engine.match import REYES, Rules
from games.lab.arena.company import TALK_PAIRINGS, CompanyBenchmark
from games.lab.arena.console import natural, positive, progress_bar
from games.lab.arena.roster import STYLED
from games.management.commands.benchmark_players import BENCHMARK_SEED

_PARTS = {
    "talk": (CompanyBenchmark.talk, len(TALK_PAIRINGS)),
    "styles": (CompanyBenchmark.styles, len(STYLED)),
}


class Command(BaseCommand):
    help = "Measure what talk gains against Hard, and each character's style against its level."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", choices=_PARTS, help="print one of the two tables")
        parser.add_argument("--games", type=positive, default=2000, help="for each figure (default 2000)")
        parser.add_argument("--seed", type=natural, default=BENCHMARK_SEED, help=f"default {BENCHMARK_SEED}")
        parser.add_argument("--reyes", type=int, choices=REYES, default=8, help="default 8")

    def handle(self, *args: str, **options: Any) -> None:
        parts = [part for name, part in _PARTS.items() if options["only"] in (None, name)]
        with progress_bar("Games", options["games"] * sum(contests for _, contests in parts)) as progress:
            benchmark = CompanyBenchmark(Rules(options["reyes"]), options["games"], options["seed"], progress)
            tables = ["\n".join(lines(benchmark)) for lines, _ in parts]
        self.stdout.write("\n\n".join(tables))
