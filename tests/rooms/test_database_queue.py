import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connections

from rooms.realtime import database_queue


@pytest.mark.parametrize(("give_way", "order"), [(3600, ["call", "chore"]), (0, ["chore", "call"])])
@pytest.mark.django_db(transaction=True)
async def test_a_call_goes_ahead_of_work_that_has_not_waited_long(monkeypatch, give_way, order):
    done, free = [], Event()
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(database_queue, "_threads", thread)
        monkeypatch.setattr(database_queue, "GIVE_WAY_SECONDS", give_way)
        thread.submit(free.wait)
        both = asyncio.gather(
            database_queue.run(done.append, "chore"), database_queue.run_first(lambda: done.append("call"))
        )
        asyncio.get_running_loop().call_soon(free.set)
        await both
        thread.submit(connections.close_all)
    assert done == order


async def test_an_error_reaches_the_caller_and_later_work_still_runs():
    with pytest.raises(ValueError, match="nine"):
        await database_queue.run(int, "nine")
    assert await database_queue.run(int, "9") == 9
