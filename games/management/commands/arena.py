import json
from contextlib import ExitStack
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from msgspec.structs import asdict

from games.engine.match import REYES, TARGETS, Rules
from games.engine.variant import HouseRule
from games.lab.arena.console import positive, progress_bar
from games.lab.arena.contest import Contest, run
from games.lab.arena.player import ArenaError
from games.lab.arena.protocol import house_rules_entry
from games.lab.arena.report import Report
from games.lab.arena.roster import NAMES
from games.lab.coach_player import player_against


class Command(BaseCommand):
    help = "Play pair A against pair B. Each deal is played twice, with the pairs swapped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("a", metavar="A", help=f"one of: {', '.join(NAMES)}")
        parser.add_argument("b", metavar="B", help="the same")
        parser.add_argument(
            "--games", type=positive, default=1000, help="both of each deal count (default 1000)"
        )
        parser.add_argument(
            "--seed", type=int, default=0, help="the same seed plays the same games (default 0)"
        )
        parser.add_argument("--reyes", type=int, choices=REYES, default=8, help="default 8")
        parser.add_argument("--target", type=int, choices=sorted(TARGETS), default=40, help="default 40")
        parser.add_argument(
            "--house-rule",
            action="append",
            choices=[rule.value for rule in HouseRule],
            metavar="KEY",
            help=f"one of: {', '.join(HouseRule)}; may be repeated",
        )
        parser.add_argument("--no-senas", action="store_true", help="nobody sends señas")
        parser.add_argument("--jobs", type=positive, help="processes to use (default: one for each core)")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: str, **options: Any) -> None:
        a, b, games, seed = options["a"], options["b"], options["games"], options["seed"]
        house_rules = frozenset(map(HouseRule, options["house_rule"] or ()))
        rules = Rules(
            options["reyes"], options["target"], senas=not options["no_senas"], house_rules=house_rules
        )
        try:
            with ExitStack() as cleanup:
                players = player_against(a, b, cleanup), player_against(b, a, cleanup)
                contest = Contest(*players, rules, games, seed)
                report = run(contest, options["jobs"], cleanup.enter_context(progress_bar("Games", games)))
        except ArenaError as error:
            raise CommandError(str(error)) from None
        if options["json"]:
            setting = {"a": a, "b": b, "seed": seed, "reyes": rules.reyes, "target": rules.target}
            setting |= {"senas": rules.senas, **house_rules_entry(house_rules)}
            self.stdout.write(json.dumps(setting | asdict(report)))
        else:
            self.stdout.write(_in_words(contest, report))


def _in_words(contest: Contest, report: Report) -> str:
    a, b, rules = contest.a.name, contest.b.name, contest.rules
    senas = "on" if rules.senas else "off"
    variant = ", ".join([f"{rules.reyes} reyes", *sorted(rules.house_rules)])
    return (
        f"{a} won {report.win_rate_in_words} of {report.games:,} games against {b}\n"
        f"  {variant}, to {rules.target}, señas {senas}, seed {contest.seed}\n"
        f"  {report.hands_per_game:.1f} hands a game\n"
        f"  {report.ordago_endings:.1%} of games ended by an accepted órdago\n"
        f"  {report.early_ordagos:.1%} of hands had an órdago while both pairs were over 10 from the target\n"
        f"  {report.decision_ms_p99:.2f} ms for a decision of {a}, at the 99th percentile"
    )
