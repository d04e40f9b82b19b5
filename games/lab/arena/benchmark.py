"""Every measured figure of the computer players, as Markdown tables. See docs/reference/measurements.md."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct

from games.bots.levels import STRATEGIES, Level
from games.engine.match import REYES, Rules
from games.lab.arena.console import row, table_head
from games.lab.arena.contest import Contest, run
from games.lab.arena.mixed_pair import MixedPair
from games.lab.arena.player import Player
from games.lab.arena.report import Report
from games.lab.arena.roster import HARD_DEAF, built_in
from games.lab.training.calibration import Tenth, calibrate
from games.lab.training.club_rates import ClubRates, Rate, club_rates

#: Who plays whom, and the share of games that the first should win at least.
PAIRINGS = (
    ("hard", "passive", 0.97),
    ("hard", "random", 0.90),
    ("hard", "always-ordago", 0.90),
    ("hard", "always-envido", 0.75),
    ("hard", "honest", 0.70),
    ("hard", "normal", 0.63),
    ("normal", "easy", 0.58),
    ("easy", "random", 0.70),
)
#: Besides those: `hard-deaf`, the mixed pair, and each level against itself.
CONTESTS = (len(PAIRINGS) + 2 + len(Level)) * len(REYES)
_BESIDE_A_HUMAN = 0.59
#: Rates and calibration are counted in the simulator, where games are cheap.
_SIMULATED_SURPLUS = 4
_SEATS = ("mano", "second", "third", "last")


class Benchmark(Struct, frozen=True):
    games: int
    seed: int
    jobs: int | None
    progress: Callable[[int], None]

    def lines(self) -> Iterator[str]:
        yield from self._club_play()
        yield ""
        yield from self._pairings()
        yield ""
        yield from self._self_play()
        yield ""
        yield from self._calibration()

    def _club_play(self) -> Iterator[str]:
        hard, rng = STRATEGIES[Level.HARD], np.random.default_rng(self.seed)
        found = [
            club_rates(hard, variant, _SIMULATED_SURPLUS * self.games, rng) for variant in range(len(REYES))
        ]
        yield table_head("Hard", "Target", "8 reyes", "4 reyes")
        yield _rates("Opens Grande with three or more reyes", [rates.grande for rates in found], 0.35, 0.9)
        yield _rates("Opens Chica with three or more ases", [rates.chica for rates in found], 0.35, 0.9)
        for position, seat in enumerate(_SEATS):
            figures = [_juego(rates, position) for rates in found]
            yield row(f"Opens Juego as {seat}: with 31, with 33 to 40", "31 at least as often", *figures)
        yield _rates("Hands with a draw", [rates.draws for rates in found], 0.2)
        yield _rates("Desperate openings said as órdago", [rates.desperate_ordagos for rates in found], 0.8)
        pair = MixedPair("hard beside normal", hard, STRATEGIES[Level.NORMAL])
        yield self._wins("Wins beside a `normal` flagged as human", pair, Level.NORMAL, _BESIDE_A_HUMAN)

    def _pairings(self) -> Iterator[str]:
        yield table_head("Pairing", "Target", "8 reyes", "4 reyes")
        for a, b, target in PAIRINGS:
            yield self._wins(f"`{a}` v `{b}`", a, b, target)
        yield self._wins(f"`hard` v `{HARD_DEAF}`: what señas are worth", Level.HARD, HARD_DEAF, 0)

    def _wins(self, name: str, a: Player | str, b: str, target: float) -> str:
        reports = [self._play(a, b, reyes) for reyes in REYES]
        figures = [_marked(report.win_rate_in_words, report.win_rate >= target) for report in reports]
        return row(name, f"{target:.0%}" if target else "none", *figures)

    def _self_play(self) -> Iterator[str]:
        yield table_head("Against itself", "Órdago endings", "Early órdagos", "Hands a game", "Decision, p99")
        yield row("Target", "at most 35%", "at most 10%", "at least 4.5", "at most 10 ms")
        for level in Level:
            for reyes in REYES:
                report = self._play(level, level, reyes)
                yield row(
                    f"`{level}`, {reyes} reyes",
                    f"{report.ordago_endings:.1%}",
                    f"{report.early_ordagos:.1%}",
                    f"{report.hands_per_game:.1f}",
                    f"{report.decision_ms_p99:.1f} ms",
                )

    def _calibration(self) -> Iterator[str]:
        yield table_head("Estimate", "Estimates checked", "Widest gap in any tenth")
        rng = np.random.default_rng(self.seed)
        for variant, reyes in enumerate(REYES):
            found = calibrate(variant, _SIMULATED_SURPLUS * self.games, rng)
            yield _gap(f"Lance, {reyes} reyes", found.lances)
            yield _gap(f"Game, {reyes} reyes", found.games)

    def _play(self, a: Player | str, b: str, reyes: int) -> Report:
        players = built_in(a) if isinstance(a, str) else a, built_in(b)
        return run(Contest(*players, Rules(reyes), self.games, self.seed), self.jobs, self.progress)


def _rates(name: str, rates: list[Rate], least: float, most: float = 1) -> str:
    target = f"{least:.0%} to {most:.0%}" if most < 1 else f"at least {least:.0%}"
    return row(name, target, *[_marked(_share(rate), least <= rate.share <= most) for rate in rates])


def _juego(rates: ClubRates, position: int) -> str:
    best, others = rates.with_31[position], rates.with_33_to_40[position]
    return _marked(f"{_share(best)}, {_share(others)}", best.share >= others.share)


def _share(rate: Rate) -> str:
    return f"{rate.share:.1%} of {rate.occasions:,}"


def _marked(figure: str, met: bool) -> str:
    return figure if met else f"{figure} (short)"


def _gap(name: str, tenths: list[Tenth]) -> str:
    widest = max(abs(tenth.predicted - tenth.observed) for tenth in tenths)
    return row(name, f"{sum(tenth.count for tenth in tenths):,}", f"{100 * widest:.1f} points")
