import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.hard import data_file
from games.lab.arena.console import natural, positive, progress_bar
from games.lab.training.self_play import ROUNDS, Training


class Command(BaseCommand):
    help = "Train Hard from nothing by self-play, and write its data file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=natural, default=1, help="default 1")
        parser.add_argument("--rounds", type=positive, default=ROUNDS, help=f"default {ROUNDS}")
        parser.add_argument(
            "--checkpoint",
            type=Path,
            help="save the run in this file as it goes, and go on from it if it exists",
        )
        parser.add_argument(
            "--output", type=Path, default=data_file(), help="default: replace Hard's own file"
        )

    def handle(self, *args: str, **options: Any) -> None:
        output, checkpoint = options["output"], options["checkpoint"]
        for path in filter(None, (output, checkpoint)):
            if path.is_dir() or not path.parent.is_dir():
                raise CommandError(f"{path} must name a file in a folder that exists.")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise CommandError(f"{path} cannot be written.")
        if checkpoint and checkpoint.resolve() == output.resolve():
            raise CommandError("--checkpoint and --output must be different files.")
        training = _begun(options["seed"], options["rounds"], checkpoint)
        with progress_bar("Training", training.rounds) as progress:
            progress(training.done)
            training.run(progress, checkpoint, processes=True).save(output)
        self.stdout.write(f"Wrote {output}")


def _begun(seed: int, rounds: int, checkpoint: Path | None) -> Training:
    if checkpoint is None or not checkpoint.exists():
        return Training(seed, rounds)
    try:
        training = Training.load(checkpoint)
    except ValueError as error:
        raise CommandError(error) from error
    if (training.seed, training.rounds) != (seed, rounds):
        raise CommandError(f"{checkpoint} is a run with --seed {training.seed} --rounds {training.rounds}.")
    return training
