"""Measures a step's processor time and queries, on all of this process's threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from cProfile import Profile
from time import process_time
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created

_WRITES = ("INSERT", "UPDATE", "DELETE")


class Meter:
    def __init__(self, profile: Profile | None = None) -> None:
        self._profile, self._profiling, self._all_queries = profile, False, 0
        self.cpu_ms, self.queries = 0.0, 0
        #: Whether anything has been written since this was last cleared.
        self.wrote = False

    @contextmanager
    def attached(self) -> Iterator[None]:
        connection_created.connect(self._watch)
        try:
            with connection.execute_wrapper(self._count):
                yield
        finally:
            connection_created.disconnect(self._watch)

    @contextmanager
    def measuring(self) -> Iterator[None]:
        queries, began = self._all_queries, process_time()
        with self._profile if self._profile and self._profiling else nullcontext():
            yield
        self.cpu_ms, self.queries = 1000 * (process_time() - began), self._all_queries - queries

    @contextmanager
    def profiling(self, wanted: bool) -> Iterator[None]:
        """What is measured meanwhile goes into the profile, if there is one."""
        self._profiling = wanted
        try:
            yield
        finally:
            self._profiling = False

    def _watch(self, connection: Any, **_signal: Any) -> None:
        if self._count not in connection.execute_wrappers:
            connection.execute_wrappers.append(self._count)

    def _count(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        self._all_queries += 1
        self.wrote = self.wrote or sql.startswith(_WRITES)
        return execute(sql, *details)
