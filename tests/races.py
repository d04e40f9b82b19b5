from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.engine.calls import IllegalCallError
from games.state.refusals import TableRefusedError
from rooms.common.refusals import RefusedError


def at_once(*jobs):
    """Runs each job on its own thread and connection. Returns what each returned or raised."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        except (IllegalCallError, TableRefusedError, RefusedError) as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
