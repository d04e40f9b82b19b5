from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.arena.console import natural, positive, progress_bar
from games.bots.hard import DATA_FILE
from games.bots.training.self_play import ROUNDS, train


class Command(BaseCommand):
    help = "Train Hard from nothing by self-play, and write its data file. The defaults made the shipped one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=natural, default=1, help="default 1")
        parser.add_argument("--rounds", type=positive, default=ROUNDS, help=f"default {ROUNDS}")
        parser.add_argument("--output", type=Path, default=DATA_FILE, help="default: replace Hard's own file")

    def handle(self, *args: str, **options: Any) -> None:
        output: Path = options["output"]
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"{output} must name a file in a folder that exists.")
        with progress_bar("Rounds", options["rounds"]) as progress:
            train(options["seed"], options["rounds"], progress, processes=True).save(output)
        self.stdout.write(f"Wrote {output}")
