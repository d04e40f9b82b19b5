import pytest

from games import services
from games.engine.match import Length, Rules
from games.engine.senas import Sena
from games.state import moves, signalling
from games.state.table import Setup
from rooms.common import workers
from rooms.services import membership
from tests.tables import redeal, say

ALL_MUS = ("0 mus", "1 mus", "2 mus", "3 mus")


@pytest.fixture
def room(host):
    return membership.open_room(host, Setup(Rules(length=Length.GAME)))


@pytest.fixture
def in_process(monkeypatch):
    """Spares a test the start of the analyst's processes."""
    monkeypatch.setattr(workers.hints, "run", lambda work, *arguments, **named: work(*arguments, **named))
    monkeypatch.setattr(workers.long_work, "run", lambda work, *arguments, **named: work(*arguments, **named))


@pytest.fixture
def in_play(playing_room, players, monkeypatch):
    """The id of a match in its second hand. The first had a draw, and señas that no rival caught."""
    monkeypatch.setattr(signalling, "risk", lambda *_: 0)
    match_id = playing_room.match_id
    table = redeal(match_id)
    services.send_sena(table, players[2].pk, Sena.CIEGO)
    say(match_id, *ALL_MUS, "0 descarte 1o", "1 descarte 5o", "2 descarte 4o", "3 descarte 10c")
    table = say(match_id, "0 no_hay_mus")
    services.send_sena(table, players[1].pk, table.view(1).allowed_senas[0])
    while not table.hand.over:
        table = say(match_id, f"{table.hand.to_act[0]} paso")
    services.change_stored(match_id, moves.go_on)
    redeal(match_id, mano=1, score=table.hand.score)
    return match_id


@pytest.fixture
def finished(in_play):
    """The same match, after the host's pair has won the second hand by an órdago."""
    say(in_play, "1 no_hay_mus", "1 ordago", "0 quiero")
    return in_play
