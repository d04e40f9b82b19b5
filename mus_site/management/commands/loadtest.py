import asyncio
import json
import signal
from argparse import ArgumentParser
from typing import Any, get_args, get_type_hints

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from rich.console import Console
from rich.progress import Progress
from websockets.exceptions import WebSocketException

from games.lab.arena.console import natural, positive
from mus_site.loadtest.plan import Plan, QuietPlan
from mus_site.loadtest.report import table_of, table_of_cases
from mus_site.loadtest.run import LoadTest
from mus_site.loadtest.stage import scratch_stage
from mus_site.serving.server import allow_many_sockets
from rooms.tournaments.formats.records import FEWEST_PAIRS, MOST_PAIRS


class Command(BaseCommand):
    help = "Play real matches on a scratch server on loopback, and compare it with a bare relay."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        cases = parser.add_argument_group("cases", "After the quiet run, the tables play beside each.")
        for name, hint in get_type_hints(Plan, include_extras=True).items():
            add = (parser if name in QuietPlan.__struct_fields__ else cases).add_argument
            flag, default = f"--{name.replace('_', '-')}", getattr(Plan(), name)
            kind, (meaning, metavar, least) = get_args(hint)
            if kind is bool:
                add(flag, action="store_true", help=meaning)
            else:
                meaning += " (default: %(default)s)" if default else ""
                add(
                    flag,
                    type=positive if least else natural,
                    default=default,
                    metavar=metavar,
                    help=meaning,
                )

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan(**{name: options[name] for name in Plan.__struct_fields__})
        if plan.processes > 1 and not (settings.REDIS_URL or plan.frozen_redis):
            raise CommandError("Several processes need REDIS_URL.")
        if plan.flush_ms and connection.vendor != "sqlite":
            raise CommandError("--flush-ms slows SQLite only. Unset DATABASE_URL.")
        for option, pairs in (("--draw", plan.draw), ("--round", plan.round), ("--early", plan.early)):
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
