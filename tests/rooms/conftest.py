import pytest

from rooms import limits
from tests.sockets import Page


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
def _tireless(monkeypatch):
    """For tests that play a whole match in a second."""
    monkeypatch.setattr(limits, "SOCKET_RATES", dict.fromkeys(limits.SOCKET_RATES, (10**6, 0)))
