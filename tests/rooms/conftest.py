import pytest
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from games.engine.match import Length
from rooms import limits
from rooms.services import lobby, matches
from tests.rooms.database import Database
from tests.rooms.life import Life
from tests.scripts import Clock
from tests.sockets import Page
from tests.tables import redeal


@pytest.fixture
async def connect(transactional_db):
    """Opens pages that have read their first update, and closes those left open."""
    pages = []

    async def connected(room, player, **options):
        pages.append(page := Page(room, player, **options))
        assert await page.open()
        await page.until(lambda: page.regions or page.close_code)
        return page

    yield connected
    for page in pages:
        await page.close()


@pytest.fixture
async def database(connect, monkeypatch):
    """It is resumed before `connect` closes its pages."""
    database, execute = Database(), CursorWrapper.execute

    def recorded(cursor, sql, params=None):
        database.record(sql)
        return execute(cursor, sql, params)

    monkeypatch.setattr(CursorWrapper, "execute", recorded)
    yield database
    await database.resume()


@pytest.fixture
def _tireless(monkeypatch):
    """For tests that play a whole match in a second."""
    monkeypatch.setattr(limits, "SOCKET_RATES", dict.fromkeys(limits.SOCKET_RATES, (10**6, 0)))


@pytest.fixture
def gathered(full_room, players, monkeypatch):
    """The four are connected in the lobby, with a match of one game chosen, and time is the test's."""
    clock = Clock()
    clock.now = timezone.now()
    monkeypatch.setattr(timezone, "now", clock.read)
    lobby.configure(full_room.pk, players[0].pk, {"length": Length.GAME})
    life = Life(full_room, clock)
    life.connect(*players)
    return life


@pytest.fixture
def playing(gathered, host):
    """Seat 0 is mano, with `tests.tables.HANDS`."""
    matches.start(gathered.room.pk, host.pk)
    redeal(gathered.now.table.match_id)
    return gathered


@pytest.fixture
def finished(playing):
    """Pair 0 has won by órdago at 0 to 0, and everyone sees the result."""
    playing.play()
    return playing
