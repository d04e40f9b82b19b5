"""The geometry of the charts, in percent of each drawing's box.

Coordinates are strings, because a template would write a float with a comma in Spanish.
"""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.engine.lances import LANCES
from games.table.words import PHASES
from stats import fairness
from stats.models import MatchResult
from stats.totals import Totals

_HOLDINGS = {"pares": _("Pares"), "duples": _("Duples"), "juego": _("Juego"), "31": "31"}


def _percent(share: float) -> str:
    return f"{100 * share:.2f}"


class Rate(Struct, frozen=True):
    won: int
    played: int

    @property
    def lost(self) -> int:
        return self.played - self.won

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


class Step(Struct, frozen=True):
    result: MatchResult
    balance: int
    x: str
    y: str


class Form(Struct, frozen=True):
    """Wins minus losses, match by match."""

    steps: list[Step]
    record: Rate
    top: int
    bottom: int
    zero: str

    @property
    def line(self) -> str:
        return " ".join([f"0,{self.zero}", *(f"{step.x},{step.y}" for step in self.steps)])


def form_of(results: Sequence[MatchResult]) -> Form:
    """`results` runs from the oldest."""
    balances = list(accumulate(1 if result.won else -1 for result in results))
    top, bottom = max([2, *balances]), min([-2, *balances])

    def height(balance: int) -> str:
        return _percent((top - balance) / (top - bottom))

    steps = [
        Step(result, balance, _percent(number / len(results)), height(balance))
        for number, (result, balance) in enumerate(zip(results, balances, strict=True), 1)
    ]
    return Form(steps, Rate(sum(result.won for result in results), len(results)), top, bottom, height(0))


class LanceBar(Struct, frozen=True):
    name: str
    rate: Rate
    gained: int
    conceded: int


def lance_bars(totals: Totals) -> list[LanceBar]:
    bars = []
    for lance in LANCES:
        won, played, gained, conceded = (
            totals.count(f"lance.{lance}.{measure}") for measure in ("won", "played", "for", "against")
        )
        if played:
            bars.append(LanceBar(str(PHASES[lance]), Rate(won, played), gained, conceded))
    return bars


class Gauge(Struct, frozen=True):
    """How often one holding was dealt, on a scale that puts the exact odds in the middle."""

    hands: int
    dealt: int
    chance: float
    low: int
    high: int

    @property
    def usual(self) -> bool:
        return self.low <= self.dealt <= self.high

    @property
    def percent(self) -> float:
        return 100 * self.dealt / self.hands

    @property
    def mark(self) -> str:
        return _percent(self._place(self.dealt))

    @property
    def band(self) -> tuple[str, str]:
        """Where the allowed range starts, and its width."""
        return _percent(self._place(self.low)), _percent(self._place(self.high) - self._place(self.low))

    def _place(self, count: int) -> float:
        expected = self.hands * self.chance
        reach = 1.4 * max(expected - self.low, self.high - expected, 1)
        return 0.5 + 0.5 * max(-1, min(1, (count - expected) / reach))


class Holding(Struct, frozen=True):
    name: str
    odds: float
    you: Gauge
    computers: Gauge | None


class DealReport(Struct, frozen=True):
    reyes: int
    holdings: list[Holding]

    @property
    def unusual(self) -> int:
        return sum(not gauge.usual for row in self.holdings for gauge in (row.you, row.computers) if gauge)


def deal_report(totals: Totals, reyes: int) -> DealReport | None:
    def gauge(who: str, holding: str, chance: float) -> Gauge | None:
        hands, dealt = (totals.count(f"dealt.{reyes}.{who}.{name}") for name in ("hands", holding))
        return Gauge(hands, dealt, chance, *fairness.allowed_range(hands, chance)) if hands else None

    holdings = []
    for holding, ways in fairness.hands_holding(reyes).items():
        chance = ways / fairness.ALL_HANDS
        if you := gauge("you", holding, chance):
            holdings.append(
                Holding(str(_HOLDINGS[holding]), 100 * chance, you, gauge("computers", holding, chance))
            )
    return DealReport(reyes, holdings) if holdings else None
