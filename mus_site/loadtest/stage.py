"""Servers on loopback with a database of their own, so that a load test touches nobody's matches."""

import asyncio
import os
import re
import secrets
import shutil
import socket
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
SLOW_DISK = "mus_site.loadtest.slow_disk"


Launch = Callable[[int], tuple[psutil.Process, int]]


class Servers:
    """Processes that are measured as one. `launch` starts another on a port."""

    def __init__(
        self, processes: Sequence[psutil.Process], ports: Sequence[int], launch: Launch | None = None
    ) -> None:
        self.processes, self.ports, self._launch = processes, ports, launch
        self._cpu_of_stopped = 0.0

    def cpu_seconds(self) -> float:
        return self._cpu_of_stopped + sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def memory_kb(self) -> float:
        return float(sum(process.memory_info().rss for process in self.processes) / 1024)

    async def stop(self, *, politely: bool) -> None:
        self._cpu_of_stopped, processes, self.processes = self.cpu_seconds(), self.processes, ()
        for process in processes:
            process.terminate() if politely else process.kill()
        await asyncio.to_thread(psutil.wait_procs, processes)

    async def start_again(self) -> None:
        assert self._launch
        started = await asyncio.gather(*(asyncio.to_thread(self._launch, port) for port in self.ports))
        self.processes = [process for process, _ in started]


class Stage:
    def __init__(
        self, environment: dict[str, str], clerk: ProcessPoolExecutor, redis: psutil.Process | None = None
    ) -> None:
        self._environment, self._clerk, self._redis = environment, clerk, redis

    @property
    def has_redis(self) -> bool:
        return bool(self._environment.get("REDIS_URL", "").strip())

    def with_variables(self, variables: dict[str, str]) -> "Stage":
        return Stage(self._environment | variables, self._clerk, self._redis)

    async def ask(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls it in a process whose Django uses the stage's database."""
        return await asyncio.wrap_future(self._clerk.submit(function, *arguments))

    async def command(self, *arguments: str) -> None:
        """Runs `mus` as an operator would."""
        command = [sys.executable, "-m", "mus_site.cli", *arguments]
        with subprocess.Popen(command, env=self._environment, stdout=subprocess.DEVNULL) as process:  # noqa: ASYNC220
            try:
                if await asyncio.to_thread(process.wait):
                    raise CommandError(f"mus {arguments[0]} failed.")
            finally:
                process.kill()

    @contextmanager
    def frozen_redis(self) -> Iterator[None]:
        """Only ever the stage's own."""
        assert self._redis
        self._redis.suspend()
        try:
            yield
        finally:
            self._redis.resume()

    @contextmanager
    def servers(self, program: Sequence[str], count: int) -> Iterator[Servers]:
        with ExitStack() as stack:

            def launch(port: int) -> tuple[psutil.Process, int]:
                return stack.enter_context(self._server([*program, "--port", str(port)] if port else program))

            processes, ports = zip(*[launch(0) for _ in range(count)], strict=True)
            yield Servers(processes, ports, launch)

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
def scratch_stage(*, own_redis: bool, flush_ms: int) -> Iterator[Stage]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MUS_")}
    with ExitStack() as stack:
        folder, redis = stack.enter_context(TemporaryDirectory(prefix="mus-loadtest-")), None
        environment |= {
            name: os.environ[name] for name in ("MUS_PACE", "MUS_SQLITE_SYNC") if name in os.environ
        }
        environment |= {
            "DJANGO_SETTINGS_MODULE": "mus_site.settings",
            "MUS_DATA_DIR": folder,
            "MUS_LOG_LEVEL": "warning",
            "MUS_REVIEW_PERCENT": "0",
            # So that each visitor can have an address of their own.
            "MUS_TRUSTED_PROXIES": "127.0.0.1",
            "DATABASE_URL": stack.enter_context(_scratch_database()),
        }
        if own_redis:
            redis, environment["REDIS_URL"] = stack.enter_context(_scratch_redis(folder))
        with ProcessPoolExecutor(1, get_context("spawn"), _set_up_django, (environment,)) as clerk:
            # The clerk only prepares and checks, so its disk stays fast.
            slow = {"DJANGO_SETTINGS_MODULE": SLOW_DISK, "MUS_LOADTEST_FLUSH_MS": str(flush_ms)}
            yield Stage(environment | slow if flush_ms else environment, clerk, redis)


@contextmanager
def _scratch_redis(folder: str) -> Iterator[tuple[psutil.Process, str]]:
    if not shutil.which("redis-server"):
        raise CommandError("--frozen-redis starts a Redis of its own, and needs redis-server on PATH.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    with subprocess.Popen([*command, "--loglevel", "notice"], stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("Ready to accept" in line for line in process.stdout or ()):
                raise CommandError("Redis did not start.")
            yield psutil.Process(process.pid), f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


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
