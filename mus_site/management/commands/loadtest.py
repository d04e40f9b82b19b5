import asyncio
import json
import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from rich.console import Console
from rich.progress import Progress
from websockets.exceptions import WebSocketException

from games.lab.arena.console import natural, positive
from mus_site.loadtest.plan import Plan
from mus_site.loadtest.report import table_of, table_of_cases
from mus_site.loadtest.run import LoadTest
from mus_site.loadtest.stage import scratch_stage
from mus_site.serving.server import allow_many_sockets
from rooms.tournaments.formats.records import FEWEST_PAIRS, MOST_PAIRS


class Command(BaseCommand):
    help = "Play real matches on a scratch server on loopback, and compare it with a bare relay."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--tables", type=positive, default=250, help="each calls every 3 s (default: %(default)s)")
        add("--seconds", type=positive, default=30, help="of play, and again of relay (default: %(default)s)")
        add(
            "--computers",
            action="store_true",
            help="seat one person and three Hard computers, not four people",
        )
        add(
            "--processes", type=positive, default=1, help="servers to spread each table over; needs REDIS_URL"
        )
        add(
            "--churn",
            type=natural,
            default=0,
            help="connections that come and go before memory is read again",
        )
        add("--seed", type=natural, default=0, help="for the people's choices and timing, but not the deals")
        add(
            "--flush-ms",
            type=natural,
            default=0,
            metavar="MS",
            help="simulate a slow disk: each commit to SQLite takes so much longer",
        )
        add("--json", action="store_true", help="print one JSON object")
        add(
            "--give-up",
            type=positive,
            default=600,
            metavar="SECONDS",
            help="on pages that are not in, and on a case's work (default: %(default)s)",
        )
        self._add_cases(parser)

    @staticmethod
    def _add_cases(parser: ArgumentParser) -> None:
        add = parser.add_argument_group(
            "cases", "After the quiet run, the tables play beside each."
        ).add_argument
        for name, counted, meaning in (
            ("hints", "PLAYERS", "each takes a hint a second"),
            ("replays", "PLAYERS", "each opens a replay a second"),
            ("odds", "VISITORS", "each asks for a hand's odds every second"),
            ("drills", "VISITORS", "each opens a drill a second"),
            ("exports", "PLAYERS", "each downloads their data as often as is allowed"),
            ("rematches", "MATCHES", "a room that has had so many is reloaded every second"),
            ("repeats", "COPIES", "stale copies follow each call"),
            ("draw", "PAIRS", "tournaments of so many are drawn, in each format"),
            ("round", "PAIRS", "so many start a tournament's round online at once, and play it"),
            ("crowd", "PAGES", "further pages connect at once"),
        ):
            add(f"--{name}", type=natural, default=0, metavar=counted, help=meaning)
        for name, meaning in (
            ("frozen-redis", "use a Redis of the test's own throughout, and stop it with SIGSTOP"),
            ("rebuild", "run rebuild_stats, with a player who has --matches"),
            ("merge", "combine that player with another"),
            ("delete", "delete that player"),
            ("restart", "stop the servers with SIGTERM and start them again, with a 15 s turn clock"),
            ("crash", "the same with SIGKILL"),
        ):
            add(f"--{name}", action="store_true", help=meaning)
        add("--matches", type=positive, default=5000, help="in that player's history (default: %(default)s)")
        add(
            "--followers",
            type=natural,
            default=50,
            help="of that round, besides its players (default: %(default)s)",
        )
        add("--down", type=natural, default=0, metavar="SECONDS", help="to wait before starting them again")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan(**{name: options[name] for name in Plan.__struct_fields__})
        if plan.processes > 1 and not (settings.REDIS_URL or plan.frozen_redis):
            raise CommandError("Several processes need REDIS_URL.")
        if plan.flush_ms and connection.vendor != "sqlite":
            raise CommandError("--flush-ms slows SQLite only. Unset DATABASE_URL.")
        for option, pairs in (("--draw", plan.draw), ("--round", plan.round)):
            if pairs and not FEWEST_PAIRS <= pairs <= MOST_PAIRS:
                raise CommandError(f"{option} takes from {FEWEST_PAIRS} to {MOST_PAIRS} pairs.")
        allow_many_sockets()
        # Stopping this process must stop its servers too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Drawn only when asked, since a thread that redraws it would delay the clients.
        progress = Progress(console=Console(stderr=True), auto_refresh=False, redirect_stdout=False)
        try:
            with scratch_stage(own_redis=plan.frozen_redis, flush_ms=plan.flush_ms) as stage, progress:
                figures = asyncio.run(LoadTest(plan, stage, progress).run())
        except (OSError, WebSocketException) as error:
            raise CommandError(
                f"The load test could not connect its tables: {error!r}. Try fewer --tables."
            ) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.") from None
        if options["json"]:
            self.stdout.write(json.dumps(figures))
        else:
            Console().print(table_of(figures))
            if figures["cases"]:
                Console().print(table_of_cases(figures, figures["cases"]))
