import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from time import monotonic_ns

import psutil
import pytest

from games.runtime.processes import URGENT_IN_A_ROW, WorkerProcess
from games.runtime.workers import BusyError, Worker
from rooms.common import workers
from tests.released import CHECKOUT


@pytest.fixture
def occupy(tmp_path):
    """Keeps a worker at one task for as long as the block lasts."""
    os.mkfifo(pipe := tmp_path / "pipe")

    @contextmanager
    def occupied(worker):
        with ThreadPoolExecutor() as threads:
            waiting = threads.submit(worker.run, Path.read_text, pipe)
            with pipe.open("w") as writer:
                yield
                writer.write("done")
            assert waiting.result() == "done"

    return occupied


def test_a_full_queue_turns_work_away_until_a_place_is_free(occupy):
    worker = Worker(WorkerProcess(), places=1, seconds=60)
    with occupy(worker), pytest.raises(BusyError):
        worker.run(os.getpid)
    assert worker.run(os.getpid) != os.getpid()


def test_urgent_work_goes_first_but_starves_no_other(occupy):
    process = WorkerProcess()
    with occupy(Worker(process, places=1, seconds=60)):
        ordinary = process.submit(monotonic_ns, urgent=False)
        urgent = [process.submit(monotonic_ns, urgent=True) for _ in range(URGENT_IN_A_ROW + 1)]
    assert [one.result(60) < ordinary.result(60) for one in urgent] == [True] * URGENT_IN_A_ROW + [False]


def test_a_hint_does_not_wait_behind_a_review(occupy):
    with occupy(workers.long_work):
        assert workers.hints.run(abs, -1) == 1


def test_a_process_leaves_when_idle_and_another_takes_the_next_task():
    worker = Worker(WorkerProcess(idle_seconds=1), places=1, seconds=60)
    first = psutil.Process(worker.run(os.getpid))
    first.wait(60)
    assert worker.run(os.getpid) != first.pid


def test_a_process_that_is_killed_fails_only_its_own_task():
    worker = Worker(WorkerProcess(), places=1, seconds=60)
    with pytest.raises(BusyError):
        worker.run(signal.raise_signal, signal.SIGKILL)
    assert worker.run(abs, -1) == 1


def test_a_task_that_never_ends_is_stopped_and_the_next_is_done(caplog, monkeypatch):
    process = WorkerProcess()
    with monkeypatch.context() as patch:
        patch.setattr("games.runtime.processes.STUCK_SECONDS", 0.2)
        with pytest.raises(BusyError):
            process.submit(signal.pause, urgent=False).result(60)
    assert "was stopped" in caplog.text
    assert process.submit(os.getpid, urgent=False).result(60) != os.getpid()


def test_an_error_reaches_the_caller_with_where_it_happened():
    with pytest.raises(ValueError, match="In the worker"):
        Worker(WorkerProcess(), places=1, seconds=60).run(int, "órdago")


def test_a_worker_holds_none_of_the_servers_libraries():
    loaded = workers.pages.run(eval, "set(__import__('sys').modules)")
    assert "django" in loaded & set(sys.modules)
    assert not loaded & {"twisted", "daphne", "icalendar", "aioice"}


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
def test_the_process_that_forks_them_leaves_with_the_last_and_comes_back():
    program = """
import os, time, psutil
from games.runtime.processes import WorkerProcess
process = WorkerProcess(idle_seconds=0.5)
for _again in range(2):
    forker = psutil.Process(process.submit(os.getppid, urgent=False).result())
    while forker.is_running():
        time.sleep(0.05)
"""
    subprocess.run([sys.executable, "-c", program], cwd=CHECKOUT, check=True, timeout=120)
