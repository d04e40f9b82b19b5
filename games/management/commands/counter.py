from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandParser

from games.bots.levels import STRATEGIES, Level
from games.engine.match import REYES, Rules
from games.lab.arena.console import natural, positive, progress_bar
from games.lab.arena.contest import Contest, run
from games.lab.arena.roster import Computer
from games.lab.training.counter import GENERATIONS, ROUNDS, best_response, best_retuning, best_style


class Command(BaseCommand):
    help = "Search for strategies that beat a level, then measure each in the arena on fresh deals."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("level", choices=[level.value for level in Level])
        parser.add_argument("--seed", type=natural, default=1, help="default 1")
        parser.add_argument(
            "--generations", type=positive, default=GENERATIONS, help="of each evolved player"
        )
        parser.add_argument("--rounds", type=positive, default=ROUNDS, help="of training for the learned one")
        parser.add_argument("--games", type=positive, default=2000, help="for each figure (default 2000)")
        parser.add_argument(
            "--jobs", type=positive, help="processes for the arena (default: one for each core)"
        )

    def handle(self, *args: str, **options: Any) -> None:
        level, seed = Level(options["level"]), options["seed"]
        target = Computer(level, STRATEGIES[level])
        searches = (
            ("Learned best response", best_response, options["rounds"]),
            ("Retuned copy of Hard", best_retuning, options["generations"]),
            ("Evolved rules of thumb", best_style, options["generations"]),
        )
        self.stdout.write(f"| Wins against `{level}` | 8 reyes | 4 reyes |\n|---|---|---|")
        for name, search, steps in searches:
            with progress_bar(name, steps) as progress:
                found = Computer(
                    name, search(STRATEGIES[level], steps, np.random.default_rng(seed), progress)
                )
            contests = [Contest(found, target, Rules(reyes), options["games"], seed) for reyes in REYES]
            figures = [run(contest, options["jobs"]).win_rate_in_words for contest in contests]
            self.stdout.write(f"| {name} | {' | '.join(figures)} |")
