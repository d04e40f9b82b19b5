from collections.abc import Iterable
from statistics import fmean
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.match import REYES, Rules
from games.lab.arena.console import natural, positive, progress_bar
from games.lab.arena.report import margin
from games.lab.coach_audit import TABLES, TARGETS, Followed, fifths, follow_hints, normal_wins
from games.study.advice import prepare

MOST_EARLY_ORDAGOS, WIDEST_GAP, MOST_SECONDS = 0.02, 0.05, 1


class Command(BaseCommand):
    help = "Follow every hint in the arena: games won, órdagos, the truth of the figure, and the time taken."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=positive, default=400, help="at each table (default 400)")
        parser.add_argument("--table", action="append", choices=TABLES, help="may be repeated (default: all)")
        parser.add_argument("--reyes", type=int, choices=REYES, default=REYES[0], help=f"default {REYES[0]}")
        parser.add_argument("--seed", type=natural, default=1, help="default 1")

    def handle(self, *args: str, **options: Any) -> None:
        prepare()
        rules, seed, numbers = Rules(options["reyes"]), options["seed"], range(options["games"])
        missed: list[str] = []
        for table in options["table"] or TABLES:
            games: list[Followed] = []
            with progress_bar(table, len(numbers)) as advance:
                for number in numbers:
                    games.append(follow_hints(table, rules, seed, number))
                    advance(1)
            target = TARGETS.get(table) or fmean(normal_wins(table, rules, seed, one) for one in numbers)
            self.stdout.write(f"| {table}: {len(games):,} games | Target | Measured |\n|---|---|---|")
            for name, wanted, measured, met in _rows(games, target, at_a_level=table in TARGETS):
                self.stdout.write(f"| {name} | {wanted} | {measured}{'' if met else ' (missed)'} |")
                missed += [] if met else [f"{table}: {name}"]
            self.stdout.write("")
            self.stdout.flush()
        if missed:
            raise CommandError(f"Targets were missed. {'; '.join(missed)}.")


def _rows(games: list[Followed], target: float, *, at_a_level: bool) -> Iterable[tuple[str, str, str, bool]]:
    wins = [game.won for game in games]
    wanted = f"{target:.0%}" if at_a_level else f"Normal's {target:.1%}"
    yield "Games won", wanted, f"{fmean(wins):.1%} ± {margin(wins):.1%}", fmean(wins) >= target

    early, ordagos = sum(game.early for game in games), sum(game.early_ordagos for game in games)
    share = ordagos / max(early, 1)
    wanted = f"at most {MOST_EARLY_ORDAGOS:.0%}"
    yield "Early órdagos", wanted, f"{share:.1%} of {early:,} hints", share <= MOST_EARLY_ORDAGOS

    for fifth in fifths(games) if at_a_level else ():
        gap = fifth.won - fifth.shown
        yield (
            f"Won less shown, from {fifth.number / 5:.0%}",
            f"within {100 * WIDEST_GAP:.0f} points",
            f"{100 * gap:+.1f} (standard error {100 * fifth.error:.1f}; {fifth.hints:,} hints)",
            abs(gap) <= WIDEST_GAP,
        )

    seconds = np.percentile([one for game in games for one in game.seconds] or [0], [50, 99, 100])
    measured = ", ".join(f"{one:.2f} s" for one in seconds)
    yield "Time: median, p99, longest", f"under {MOST_SECONDS} s", measured, seconds[-1] < MOST_SECONDS
