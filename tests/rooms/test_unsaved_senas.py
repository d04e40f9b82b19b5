import errno

import pytest
from django.db import OperationalError

from games import store
from rooms.common import full_disk
from rooms.realtime import database_queue
from rooms.services import matches
from tests.tables import redeal

pytestmark = pytest.mark.django_db(transaction=True)


async def test_a_sena_that_cannot_be_stored_hides_nothing_that_was(connect, room, host, monkeypatch):
    def no_room(*details):
        try:
            raise OSError(errno.ENOSPC, "No space left on device")
        except OSError as error:
            raise OperationalError from error

    await database_queue.run(matches.start, room.pk, host.pk)
    await database_queue.run(room.refresh_from_db)
    await database_queue.run(redeal, room.match_id)
    monkeypatch.setattr(store, "add_sena", no_room)
    page = await connect(room, host)
    assert 'data-call="mus"' in page.regions["actions"]
    assert await page.next_with("trouble") == {"trouble": full_disk.NO_PLAY}
