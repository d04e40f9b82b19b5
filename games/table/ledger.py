"""The scoreboard, and the ledger in the centre: each lance and what rides on it, and then the count."""

import re
from collections.abc import Mapping

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards
from games.engine.lances import Phase
from games.engine.match import PIEDRAS_PER_AMARRACO, Length, Rules, Standing, is_adentro
from games.engine.variant import Variant
from games.table import narration, words
from games.table.cast import Sides
from games.table.region import Region, render
from games.table.scene import Scene
from games.table.wording import gettext as _


class PairScore(Region, frozen=True):
    template = "games/_score.html"

    pair: int
    sides: Sides
    piedras: int
    standing: Standing
    rules: Rules

    @property
    def name(self) -> str:
        return self.sides.name(self.pair)

    @property
    def amarracos(self) -> range:
        return range(self.piedras // PIEDRAS_PER_AMARRACO)

    @property
    def loose(self) -> range:
        return range(self.piedras % PIEDRAS_PER_AMARRACO)

    @property
    def adentro(self) -> bool:
        return is_adentro(self.piedras, self.rules.target)

    @property
    def games_won(self) -> int:
        return self.standing.games[self.pair]

    @property
    def vacas_won(self) -> int:
        return self.standing.vacas[self.pair]

    @property
    def games(self) -> range:
        return range(0 if self.rules.length is Length.GAME else self.rules.games_per_vaca)

    @property
    def vacas(self) -> range:
        return range(self.rules.vacas_per_partida if self.rules.length is Length.PARTIDA else 0)


class LedgerRow(Region, frozen=True):
    """One lance of the ledger, in words. `side` is "near" or "far" once a pair has taken it."""

    template = "games/_ledger_line.html"

    name: str
    text: str = ""
    state: str = ""
    side: str = ""
    amount: int = 0
    gain: str = ""
    #: Follows the text where there is room for it.
    detail: str = ""


class Ledger(Region, frozen=True):
    sides: Sides
    phase: Phase
    settled: tuple[ev.Settled, ...]
    stake: int
    ordago: bool
    counted: tuple[ev.Counted, ...]
    shown: tuple[Cards, ...]
    reyes: Variant | int

    @property
    def lines(self) -> list[LedgerRow]:
        punto = self.phase is Phase.PUNTO or any(settled.lance is Phase.PUNTO for settled in self.settled)
        lances = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.PUNTO if punto else Phase.JUEGO)
        return [self._line(lance) for lance in lances]

    def markup(self, inner: Mapping[str, Region]) -> str:
        """Few ledgers are alike, but most of their lines are."""
        lines = " ".join(render(line).html for line in self.lines)
        named = " named" if self.sides.us is None else ""
        return f'<ol class="counting{named}">{lines}</ol>' if self.shown else f"<ol>{lines}</ol>"

    def _line(self, lance: Phase) -> LedgerRow:
        name = str(words.PHASES[lance])
        if counted := next((event for event in self.counted if event.lance is lance), None):
            # A stake left at the end of a line would read as a fifth card.
            told = narration.reason(counted, self.shown, self.reyes, self.sides)
            reason = re.sub(r"(, \d+) ", "\\1\u00a0", told)
            state = "paid newest" if counted is self.counted[-1] else "paid"
            if self.sides.us is None and not counted.amount and counted.settled.how is ev.How.REFUSED:
                # Two names would push the last lance out of the box, so this one is kept to a line.
                reason, state = (
                    narration.deje(counted.pair, counted.settled.stake, self.sides),
                    f"{state} brief",
                )
            gain = self.sides.gain(counted.pair, counted.amount)
            return LedgerRow(name, reason, state, self._side(counted.pair), counted.amount, gain)
        if settled := next((event for event in self.settled if event.lance is lance), None):
            if settled.pair is None:
                return LedgerRow(name, narration.outcome(settled), "closed")
            if settled.how is not ev.How.REFUSED:
                return LedgerRow(name, narration.outcome(settled), "closed", self._side(settled.pair))
            text = narration.deje(settled.pair, settled.stake, self.sides)
            detail = narration.deje(settled.pair, settled.stake, self.sides, settled.extra).removeprefix(text)
            return LedgerRow(name, text, "closed", self._side(settled.pair), detail=detail)
        if lance is not self.phase:
            return LedgerRow(name)
        if self.ordago:
            return LedgerRow(name, _("órdago to answer"), "open hot")
        return LedgerRow(name, _("%(stake)s to answer") % {"stake": self.stake} if self.stake else "", "open")

    def _side(self, pair: int) -> str:
        return "near" if pair == self.sides.near else "far"


def ledger(scene: Scene, sides: Sides, reyes: Variant | int) -> Ledger:
    ordago = scene.bet is not None and scene.bet.kind is Kind.ORDAGO
    return Ledger(sides, scene.phase, scene.settled, scene.stake, ordago, scene.counted, scene.shown, reyes)
