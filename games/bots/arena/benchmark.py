"""Every measured figure of the computer players, as the Markdown tables in docs/computer-players.md."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

import numpy as np
from msgspec import Struct

from games.bots.arena.contest import Contest, run
from games.bots.arena.report import Report
from games.bots.arena.roster import player_named
from games.bots.levels import Level
from games.bots.training.calibration import Tenth, calibrate
from games.engine.match import REYES, Rules

#: Who plays whom, and the share of games that the first should win at least.
PAIRINGS = (
    ("hard", "passive", 0.97),
    ("hard", "random", 0.90),
    ("hard", "always-ordago", 0.90),
    ("hard", "always-envido", 0.75),
    ("hard", "honest", 0.70),
    ("hard", "normal", 0.58),
    ("normal", "easy", 0.58),
    ("easy", "random", 0.70),
    ("hard", "hard-deaf", 0.56),
)
CONTESTS = (len(PAIRINGS) + len(Level)) * len(REYES)
#: Calibration runs in the simulator, where games are cheap.
_CALIBRATION_SURPLUS = 4


class Benchmark(Struct, frozen=True):
    games: int
    seed: int
    jobs: int | None
    progress: Callable[[int], None]

    def lines(self) -> Iterator[str]:
        yield from _table("Pairing", "Target", "8 reyes", "4 reyes")
        for a, b, target in PAIRINGS:
            reports = [self._play(a, b, reyes) for reyes in REYES]
            figures = [
                report.win_rate_in_words + " (short)" * (report.win_rate < target) for report in reports
            ]
            yield _row(f"`{a}` v `{b}`", f"{target:.0%}", *figures)
        yield ""
        yield from self._self_play()
        yield ""
        yield from self._calibration()

    def _self_play(self) -> Iterator[str]:
        yield from _table(
            "Against itself", "Órdago endings", "Early órdagos", "Hands a game", "Decision, p99"
        )
        yield _row("Target", "at most 25%", "at most 10%", "at least 4.5", "at most 10 ms")
        for level in Level:
            for reyes in REYES:
                report = self._play(level, level, reyes)
                yield _row(
                    f"`{level}`, {reyes} reyes",
                    f"{report.ordago_endings:.1%}",
                    f"{report.early_ordagos:.1%}",
                    f"{report.hands_per_game:.1f}",
                    f"{report.decision_ms_p99:.1f} ms",
                )

    def _calibration(self) -> Iterator[str]:
        yield from _table("Estimate", "Estimates checked", "Widest gap in any tenth")
        rng = np.random.default_rng(self.seed)
        for variant, reyes in enumerate(REYES):
            found = calibrate(variant, _CALIBRATION_SURPLUS * self.games, rng)
            yield _gap(f"Lance, {reyes} reyes", found.lances)
            yield _gap(f"Game, {reyes} reyes", found.games)

    def _play(self, a: str, b: str, reyes: int) -> Report:
        with ExitStack() as cleanup:
            players = player_named(a, cleanup), player_named(b, cleanup)
            return run(Contest(*players, Rules(reyes), self.games, self.seed), self.jobs, self.progress)


def _gap(name: str, tenths: list[Tenth]) -> str:
    widest = max(abs(tenth.predicted - tenth.observed) for tenth in tenths)
    return _row(name, f"{sum(tenth.count for tenth in tenths):,}", f"{100 * widest:.1f} points")


def _table(*headings: str) -> Iterator[str]:
    yield _row(*headings)
    yield "|---" * len(headings) + "|"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
