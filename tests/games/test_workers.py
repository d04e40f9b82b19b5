import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.runtime.workers import BusyError, Worker


def test_a_full_queue_turns_work_away_until_a_place_is_free(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    worker = Worker(places=1, seconds=60, niceness=0)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(worker.run, Path.read_text, pipe)
        with pipe.open("w") as writer:
            with pytest.raises(BusyError):
                worker.run(os.getpid)
            writer.write("done")
        assert waiting.result() == "done"
    assert worker.run(os.getpid) != os.getpid()
