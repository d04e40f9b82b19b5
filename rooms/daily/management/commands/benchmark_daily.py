from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from typing import Any

import django
import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.lab.arena.console import natural, positive, progress_bar, row, table_head
from rooms.daily.benchmark import (
    LEVELS,
    MEASURES,
    PAIRS,
    YARDSTICK_PLAYERS,
    YARDSTICK_TARGET,
    Trial,
    below_the_first,
    lead,
    ranked_rightly,
    trial,
)


class Command(BaseCommand):
    help = "Seat Hard, Normal and Easy at daily games, and compare how the score and the outcome rank them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=positive, default=200, help="default 200")
        parser.add_argument("--seed", type=natural, default=1, help="default 1")
        parser.add_argument("--processes", type=positive, default=1, help="default 1")
        parser.add_argument("--log", type=Path, help="keeps each day in this file, and goes on from it")
        parser.add_argument(
            "--yardsticks", action="store_true", help="seats Normal, always-ordago and passive instead"
        )

    def handle(self, *args: str, **options: Any) -> None:
        players = YARDSTICK_PLAYERS if options["yardsticks"] else LEVELS
        try:
            trials = list(_trials(players, *(options[name] for name in ("seed", "days", "processes", "log"))))
        except (OSError, msgspec.DecodeError) as error:
            raise CommandError(f"The log cannot be used: {error}") from None
        if options["yardsticks"]:
            self._compare_yardsticks(trials)
        else:
            self._compare_levels(trials)

    def _compare_yardsticks(self, trials: list[Trial]) -> None:
        self.stdout.write(table_head("Player", "Mean score", "Median score", "Wins", "Days below Normal"))
        below = [below_the_first(trials, place) for place in range(len(YARDSTICK_PLAYERS))]
        for place, name in enumerate(YARDSTICK_PLAYERS):
            scores, won = ([getattr(one.games[place], key) for one in trials] for key in ("score", "won"))
            figures = f"{fmean(scores):.1f}", f"{median(scores):.1f}", f"{fmean(won):.0%}"
            self.stdout.write(row(name, *figures, f"{below[place]:.0%}" if place else ""))
        self.stdout.write(f"\n{len(trials)} days.")
        if min(below[1:]) < YARDSTICK_TARGET:
            raise CommandError(
                f"A yardstick scores below Normal on under {YARDSTICK_TARGET:.0%} of the days."
            )

    def _compare_levels(self, trials: list[Trial]) -> None:
        names = [level.title() for level in LEVELS]
        headings = ["Ranked by", "All three in order", *(f"{names[a]} above {names[b]}" for a, b in PAIRS)]
        self.stdout.write(table_head(*headings))
        for measure in MEASURES:
            shares = (fmean(ranked_rightly(trials, measure, among)) for among in ((0, 1, 2), *PAIRS))
            self.stdout.write(row(measure, *(f"{share:.1%}" for share in shares)))
        self.stdout.write(f"\n{len(trials)} days. Ties are broken by lot.")
        for place, name in enumerate(names):
            score, won = (fmean(getattr(one.games[place], key) for one in trials) for key in ("score", "won"))
            self.stdout.write(f"{name} scores {score:.1f} on average, and wins {won:.1%}.")
        by_score, *outcomes = MEASURES
        for outcome in outcomes:
            gain, margin = lead(trials, by_score, outcome)
            self.stdout.write(
                f"The score's lead over “{outcome}”: {100 * gain:+.1f} ± {100 * margin:.1f} points."
            )
        if lead(trials, by_score, outcomes[0])[0] <= 0:
            raise CommandError("The decision score ranks the levels no better than the outcome does.")


def _trials(
    players: tuple[str, ...], seed: int, days: int, processes: int, log: Path | None
) -> Iterator[Trial]:
    logged = msgspec.json.Decoder(Trial).decode_lines(log.read_bytes()) if log and log.exists() else []
    known = {one.day: one for one in logged if (one.players, one.seed) == (players, seed) and one.day < days}
    yield from known.values()
    left = [day for day in range(days) if day not in known]
    with (
        ProcessPoolExecutor(processes, get_context("spawn"), django.setup) as pool,
        progress_bar("Days", len(left)) as advance,
    ):
        for one in pool.map(partial(trial, players, seed), left):
            if log:
                with log.open("ab") as file:
                    file.write(msgspec.json.encode(one) + b"\n")
            advance(1)
            yield one
