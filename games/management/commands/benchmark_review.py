from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.match import REYES
from games.lab.arena.console import natural, positive
from games.lab.review_calibration import calibrate

TOLERANCE = 0.04


class Command(BaseCommand):
    help = "Compare the lance chances that reviews show with the observed rates, as a Markdown table."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--decisions", type=positive, default=20_000, help="default 20000")
        parser.add_argument("--reyes", type=int, choices=REYES, default=REYES[0], help=f"default {REYES[0]}")
        parser.add_argument("--seed", type=natural, default=1, help="default 1")

    def handle(self, *args: str, **options: Any) -> None:
        found = calibrate(options["decisions"], options["reyes"], options["seed"])
        self.stdout.write("| Decisions | Predicted | Observed | Gap, in points |\n|---|---|---|---|")
        for tenth in found:
            gap = 100 * (tenth.observed - tenth.predicted)
            self.stdout.write(
                f"| {tenth.count:,} | {tenth.predicted:.1%} | {tenth.observed:.1%} | {gap:+.1f} |"
            )
        if any(abs(tenth.observed - tenth.predicted) > TOLERANCE for tenth in found):
            raise CommandError(f"A tenth is more than {100 * TOLERANCE:.0f} points from the observed rate.")
