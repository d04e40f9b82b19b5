from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.hard import DATA_FILE, Trained
from games.lab.arena.console import natural, positive, progress_bar
from games.lab.training import fine_tuning, self_play


class Command(BaseCommand):
    help = (
        "Train Hard, and write its data file: a foundation from nothing by self-play, then fine-tuning"
        " into a club player. `--only fine-tuning` made the shipped one."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=natural, default=1, help="default 1")
        parser.add_argument(
            "--rounds",
            type=positive,
            help=f"of each part (default {self_play.ROUNDS}, then {fine_tuning.ROUNDS})",
        )
        parser.add_argument(
            "--only",
            choices=["foundation", "fine-tuning"],
            help="one part alone; fine-tuning then starts from the stored foundation",
        )
        parser.add_argument(
            "--output",
            type=Path,
            help="default: replace Hard's own file, or with `--only foundation` the stored one",
        )

    def handle(self, *args: str, **options: Any) -> None:
        seed, only = options["seed"], options["only"]
        output: Path = options["output"] or (
            fine_tuning.FOUNDATION_FILE if only == "foundation" else DATA_FILE
        )
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"{output} must name a file in a folder that exists.")
        if only == "fine-tuning":
            player = Trained.load(fine_tuning.FOUNDATION_FILE)
        else:
            rounds = options["rounds"] or self_play.ROUNDS
            with progress_bar("Foundation", rounds) as progress:
                player = self_play.train(seed, rounds, progress, processes=True)
        if only != "foundation":
            rounds = options["rounds"] or fine_tuning.ROUNDS
            with progress_bar("Fine-tuning", rounds) as progress:
                player = fine_tuning.fine_tune(player, seed, rounds, progress)
        player.save(output)
        self.stdout.write(f"Wrote {output}")
