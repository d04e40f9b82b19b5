from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games import services
from stats import sample

FEW, TIMES = 50, 100
PAGES = ("/stats/", "/achievements/", "/profile/")
SLOWEST_RATIO = 2
# The usual storage needs the static files to have been collected.
_STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}


class Command(BaseCommand):
    help = "Compare the pages of a player with 50 matches and one with 5,000, in a temporary database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--requests", type=int, default=40, help="for each figure; default: %(default)s")
        parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")

    def handle(self, *args: Any, requests: int, seed: int, **options: Any) -> None:
        with TemporaryDirectory() as folder, override_settings(STORAGES=_STORAGES, ALLOWED_HOSTS=["*"]):
            if connection.vendor == "sqlite":
                connection.settings_dict["TEST"]["NAME"] = str(Path(folder) / "benchmark.sqlite3")
            usual = connection.settings_dict["NAME"]
            connection.creation.create_test_db(verbosity=0, serialize=False)
            try:
                clients = _clients(seed)
                met = [self._compare(page, clients, max(requests, 1)) for page in PAGES]
            finally:
                connection.creation.destroy_test_db(usual, verbosity=0)
        if not all(met):
            raise CommandError(f"The long history took other queries, or over {SLOWEST_RATIO} times as long.")

    def _compare(self, page: str, clients: list[Client], requests: int) -> bool:
        queries = []
        for client in clients:
            _time(client, page)
            with CaptureQueriesContext(connection) as captured:
                _time(client, page)
            queries.append(len(captured))
        # In turns, so that whatever else the machine is doing slows both alike.
        rounds = [[_time(client, page) for client in clients] for _ in range(requests)]
        few, many = (1000 * median(times) for times in zip(*rounds, strict=True))
        self.stdout.write(
            f"{page:<15} {FEW} matches: {queries[0]} queries, {few:.1f} ms. "
            f"{FEW * TIMES:,} matches: {queries[1]} queries, {many:.1f} ms. Ratio {many / few:.2f}"
        )
        return queries[0] == queries[1] and many <= SLOWEST_RATIO * few


def _clients(seed: int) -> list[Client]:
    services.chance = Random(seed)
    newcomer, veteran = Player.objects.create_guest(), Player.objects.create_guest()
    sample.play_matches(newcomer, FEW, Random(seed))
    sample.copy_history(newcomer, veteran, TIMES)
    clients = [Client(), Client()]
    for client, player in zip(clients, (newcomer, veteran), strict=True):
        client.force_login(player)
    return clients


def _time(client: Client, page: str) -> float:
    started = perf_counter()
    response = client.get(page, secure=True)
    if response.status_code != 200:
        raise CommandError(f"{page} answered {response.status_code}.")
    return perf_counter() - started
