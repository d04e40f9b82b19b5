"""The database as a test sees it from outside: the SQL that reaches it, and its delays and failures."""

import asyncio
from threading import Barrier, Event

from django.db import OperationalError

from rooms.realtime import database_queue
from tests.sockets import PATIENCE


class Database:
    def __init__(self):
        #: From every thread.
        self.statements = []
        self._failing, self._resumed, self._blockers = [], Event(), []

    def record(self, sql):
        self.statements.append(sql)
        for words in self._failing:
            if words in sql:
                self._failing.remove(words)
                raise OperationalError(f"The test failed a statement with {words}")

    def count(self, words):
        return sum(words in sql for sql in self.statements)

    def fail_once(self, words):
        self._failing.append(words)

    async def pause(self):
        """Keeps all the sockets' database threads busy, and forgets the statements so far."""
        self._resumed.clear()
        busy = Barrier(database_queue.THREADS + 1)

        def block():
            busy.wait(PATIENCE)
            self._resumed.wait(PATIENCE)

        self._blockers = [
            asyncio.create_task(database_queue.run_alone(block)) for _ in range(database_queue.THREADS)
        ]
        await asyncio.to_thread(busy.wait, PATIENCE)
        self.statements.clear()

    async def resume(self):
        """First lets all that pages have sent get as far as it can without the database."""
        await let_tasks_run()
        self._resumed.set()
        await asyncio.gather(*self._blockers)


async def let_tasks_run():
    for _ in range(30):
        await asyncio.sleep(0)


async def eventually(condition):
    """Waits until a condition holds, asking it on a database thread."""
    async with asyncio.timeout(PATIENCE):
        while not await database_queue.run(condition):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
