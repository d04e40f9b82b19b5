from itertools import islice
from random import Random
from statistics import mean, median
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.bots import Level
from games.lab.arena.console import natural, positive
from games.lab.stopwatch import timings
from games.state.table import SPEED_FACTOR, Setup


class Command(BaseCommand):
    help = "Measure how long a player who always cuts, passes and accepts waits in a hand, count included."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--hands", type=positive, default=50, help="default: %(default)s")
        parser.add_argument("--seed", type=natural, default=1, help="default: %(default)s")
        parser.add_argument("--speed", choices=SPEED_FACTOR, default="normal", help="default: %(default)s")
        parser.add_argument(
            "--level", choices=[level.value for level in Level], default="normal", help="default: %(default)s"
        )

    def handle(self, *args: Any, hands: int, seed: int, speed: str, level: str, **options: Any) -> None:
        timed = list(islice(timings(Setup(level=Level(level)), speed, Random(seed)), hands))
        lines = [f"{mean(hand.wait for hand in timed):.1f} s of waiting a hand, over {hands} hands", ""]
        parts = {
            "A hand": [hand.wait for hand in timed],
            "A count": [hand.count for hand in timed if not hand.showdown],
            "An órdago's cards up": [hand.count for hand in timed if hand.showdown],
            "A call in its bubble": [time for hand in timed for time in hand.calls],
            "A payment by itself": [time for hand in timed for time in hand.payments],
        }
        lines.append(f"{'':22}{'Times':>6}{'Shortest':>10}{'Median':>10}{'Longest':>10}")
        for name, times in parts.items():
            figures = "".join(f"{of(times):>8.2f} s" for of in (min, median, max) if times)
            lines.append(f"{name:22}{len(times):>6}{figures}")
        self.stdout.write("\n".join(lines))
