"""A release runs part of a tournament, with rounds that overlap. This version takes it to its podium."""

import re
import sys

import pytest
from bs4 import BeautifulSoup

from tests import released
from tests.operations.guests import Guest
from tests.operations.test_released_database import storage  # noqa: F401
from tests.server import Server

pytestmark = pytest.mark.services


def open_matches(guest, page):
    """By the address of each, its table."""
    rows = BeautifulSoup(guest.get(page).text, "html.parser").select("[data-fixture=open]")
    return {
        row.select_one("[data-test=add-result]")["href"]: int(re.search(r"Table (\d+)", row.get_text())[1])
        for row in rows
    }


def send(guest, address, **fields):
    response = guest.post(address, **fields)
    assert response.status == 302, response.text
    return response.headers["Location"]


# The first release had no tournaments.
@pytest.mark.parametrize("commit", released.COMMITS[1:], ids=lambda commit: commit[:7])
def test_a_tournament_goes_on_with_its_table_numbers(commit, storage, tmp_path, tmp_path_factory):  # noqa: F811
    folder = released.unpack(commit, tmp_path_factory.mktemp("released"))
    command = [sys.executable, "-m", "tests.seeded_server"]
    with Server(tmp_path, command, PYTHONPATH=str(folder), **storage) as old:
        guest = Guest(old.port)
        desk = send(guest, "/tournaments/", tournament_name="San Fermín", format="league", length="game")
        send(guest, desk, do="paste", pairs="\n".join(f"A{number} y B{number}" for number in range(6)))
        send(guest, desk, do="draw")
        first, second, third, early, *_ = open_matches(guest, desk)
        for address in (first, third, early):
            send(guest, address, do="save", games_a=1, games_b=0)
        send(guest, second, do="move", table=9)
        before = open_matches(guest, desk)
    assert (len(before), before[second]) == (12, 9)

    with Server(tmp_path, **storage) as new:
        guest.port = new.port
        assert open_matches(guest, desk) == before
        waiting = [address for address in before if 'data-test="wait"' in guest.get(address).text]
        assert before.keys() - waiting == {second}
        for address in before:
            assert 'data-test="wait"' not in guest.get(address).text
            send(guest, address, do="save", games_a=1, games_b=0)
        assert 'data-test="podium"' in guest.get(desk.removesuffix("organise/")).text
    assert "Traceback" not in new.log.read_text()
