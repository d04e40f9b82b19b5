from argparse import ArgumentParser
from random import Random
from time import process_time
from typing import Any

from django.core.management import BaseCommand

from games.engine.match import Length, Rules
from games.engine.random_play import random_match


class Command(BaseCommand):
    help = "Measure how many hands a second the engine plays on one core, with random legal calls."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hands", type=int, default=50_000, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")

    def handle(self, *args: Any, hands: int, seed: int, **options: Any) -> None:
        rng, played, calls, started = Random(seed), 0, 0, process_time()
        while played < max(hands, 1):
            for hand in random_match(Rules(length=Length.PARTIDA), rng):
                played, calls = played + 1, calls + len(hand.calls)
        seconds = process_time() - started
        self.stdout.write(
            f"{played / seconds:,.0f} hands a second of CPU time "
            f"({played:,} hands of {calls / played:.1f} calls each, in {seconds:.1f} s)"
        )
