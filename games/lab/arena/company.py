"""What talk gains and what styles cost, as Markdown tables. See docs/reference/measurements.md."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from games.bots.levels import Level
from games.engine.match import Rules
from games.lab.arena.console import table_head
from games.lab.arena.contest import Contest, run
from games.lab.arena.player import Player
from games.lab.arena.report import Report
from games.lab.arena.roster import HARD_HEEDLESS, STYLED, TALKERS, built_in
from games.lab.arena.traits import TRAITS, Observed

#: In win rate, over an even match.
MOST_GAINED_BY_TALK, WIDEST_STYLE_GAP = 0.03, 0.04
#: The last shows what talk would gain if the rivals did not listen.
TALK_PAIRINGS = (*((name, Level.HARD) for name in TALKERS), ("hard-asks", HARD_HEEDLESS))


class CompanyBenchmark(Struct, frozen=True):
    rules: Rules
    games: int
    seed: int
    progress: Callable[[int], None]

    def talk(self) -> Iterator[str]:
        yield table_head("Pairing", "Wins", "Target")
        for a, b in TALK_PAIRINGS:
            report, target = self._play(built_in(a), built_in(b)), "none"
            if b == Level.HARD:
                limit = 0.5 + MOST_GAINED_BY_TALK
                target = f"at most {limit:.0%}" + " (missed)" * (report.win_rate > limit)
            yield f"| `{a}` v `{b}` | {report.win_rate_in_words} | {target} |"

    def styles(self) -> Iterator[str]:
        yield table_head("Character", "Wins against its level", "Trait", "The character", "Its level")
        for name, (level, character) in STYLED.items():
            trait = TRAITS[character]
            players = Observed(built_in(name), trait), Observed(built_in(level), trait)
            report = self._play(*players)
            wins = report.win_rate_in_words + " (missed)" * (abs(report.win_rate - 0.5) > WIDEST_STYLE_GAP)
            yield f"| `{name}` | {wins} | {trait.name} | {' | '.join(map(self._how_often, players))} |"

    def _how_often(self, player: Observed) -> str:
        """For one of the pair's two seats."""
        return f"{player.shown / max(player.occasions, 1):.0%}, {player.shown / self.games / 2:.1f} a game"

    def _play(self, a: Player, b: Player) -> Report:
        return run(Contest(a, b, self.rules, self.games, self.seed), 1, self.progress)
