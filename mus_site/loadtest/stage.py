"""Servers on loopback with a database of their own, so that a load test touches nobody's matches."""

import asyncio
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypeVar
from urllib.parse import urlsplit

import django
import psutil
from django.core.management import CommandError
from django.db import connection

T = TypeVar("T")

MUS = ("-m", "mus_site.cli", "serve", "--port", "0")
RELAY = ("-m", "mus_site.loadtest.relay")


class Servers:
    """Processes that are measured as one."""

    def __init__(self, processes: Sequence[psutil.Process], ports: Sequence[int]) -> None:
        self._processes, self.ports = processes, ports

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes)

    def memory_kb(self) -> float:
        return float(sum(process.memory_info().rss for process in self._processes) / 1024)


class Stage:
    def __init__(self, environment: dict[str, str], clerk: ProcessPoolExecutor) -> None:
        self._environment, self._clerk = environment, clerk

    async def ask(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls it in a process whose Django uses the stage's database."""
        return await asyncio.wrap_future(self._clerk.submit(function, *arguments))

    @contextmanager
    def servers(self, program: Sequence[str], count: int) -> Iterator[Servers]:
        with ExitStack() as stack:
            processes, ports = zip(
                *[stack.enter_context(self._server(program)) for _ in range(count)], strict=True
            )
            yield Servers(processes, ports)

    @contextmanager
    def _server(self, program: Sequence[str]) -> Iterator[tuple[psutil.Process, int]]:
        command = [sys.executable, *program]
        with (
            TemporaryFile("w+") as log,
            subprocess.Popen(
                command, env=self._environment, stdout=subprocess.PIPE, stderr=log, text=True
            ) as process,
        ):
            try:
                if port := re.search(r":(\d+)/", process.stdout.readline() if process.stdout else ""):
                    yield psutil.Process(process.pid), int(port[1])
            finally:
                process.kill()
                log.seek(0)
                sys.stderr.write(log.read())
            if not port:
                raise CommandError("The server did not start.")


@contextmanager
def scratch_stage() -> Iterator[Stage]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MUS_")}
    with TemporaryDirectory(prefix="mus-loadtest-") as folder, _scratch_database() as database_url:
        environment |= {
            name: os.environ[name] for name in ("MUS_PACE", "MUS_SQLITE_SYNC") if name in os.environ
        }
        environment |= {
            "DJANGO_SETTINGS_MODULE": "mus_site.settings",
            "MUS_DATA_DIR": folder,
            "MUS_LOG_LEVEL": "warning",
            "DATABASE_URL": database_url,
        }
        with ProcessPoolExecutor(1, get_context("spawn"), _set_up_django, (environment,)) as clerk:
            yield Stage(environment, clerk)


@contextmanager
def _scratch_database() -> Iterator[str]:
    if connection.vendor != "postgresql":
        yield ""
        return
    import psycopg

    def run(statement: str) -> None:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as session:
                session.execute(statement.encode())
        except psycopg.Error as error:
            raise CommandError(
                f"The load test needs a database of its own beside DATABASE_URL's: {error}"
            ) from None

    name = f"mus_loadtest_{secrets.token_hex(4)}"
    run(f"CREATE DATABASE {name}")
    try:
        address = urlsplit(os.environ["DATABASE_URL"].strip())
        yield f"{address.scheme}://{address.netloc}/{name}?{address.query}"
    finally:
        run(f"DROP DATABASE {name} WITH (FORCE)")


def _set_up_django(environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    django.setup()
