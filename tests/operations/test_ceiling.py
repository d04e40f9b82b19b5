"""Windows's limit on sockets, tried here with a low one."""

import socket
import sys
from contextlib import ExitStack

import pytest
import requests

from tests.server import Server
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep

_CAPPED = """
from mus_site.cli import main
import daphne.server
from mus_site.serving import ceiling
ceiling.MOST_SOCKETS = 10
main()
"""


def test_a_full_server_says_that_it_is_busy_until_somebody_leaves(tmp_path):
    with Server(tmp_path, [sys.executable, "-c", _CAPPED]) as server:
        with ExitStack() as open_pages:
            for _page in range(10):
                open_pages.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            refusal = requests.get(server.url, timeout=30)
        wait_until(lambda: requests.get(server.url, timeout=30).ok)
        assert server.terminate() == 0
    assert refusal.status_code == 503
    assert "The server is busy" in refusal.text
    assert "El servidor" in refusal.text
    assert "this system holds only 10" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
