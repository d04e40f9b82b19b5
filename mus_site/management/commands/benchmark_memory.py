import asyncio
import signal
import sys
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.lab.arena.console import natural
from mus_site.loadtest.memory import Visit
from mus_site.loadtest.stage import MUS, scratch_stage


class Command(BaseCommand):
    help = "Play a game, a hint, a review and the daily game on a scratch server, and sum its memory."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--idle",
            type=natural,
            default=600,
            metavar="SECONDS",
            help="how long to leave it alone afterwards (default: %(default)s)",
        )

    def handle(self, *args: Any, idle: int, **options: Any) -> None:
        if sys.platform != "linux":
            raise CommandError("Only Linux says how much of a process's memory is shared.")
        # Stopping this process must stop its server too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        variables = {"MUS_PACE": "0", "MUS_REVIEW_PERCENT": str(settings.MUS_REVIEW_PERCENT)}
        with (
            scratch_stage(own_redis=False, flush_ms=0) as stage,
            stage.with_variables(variables).servers(MUS, 1) as servers,
        ):
            asyncio.run(self._report(Visit(servers.processes[0], servers.ports[0], Random(1)), idle))

    async def _report(self, visit: Visit, idle: int) -> None:
        self.stdout.write(f"{'After':32}Processes  PSS, MB  Wait, ms")
        async for one in visit.readings(idle):
            self.stdout.write(f"{one.after:32}{one.processes:9}{one.mb:9}{one.wait_ms or '':>10}")
            self.stdout.flush()
