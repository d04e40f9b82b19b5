"""The fixed cast: a host, three guests, and an outsider."""

import gc
from random import Random

import pytest
from django.test import Client
from django.utils import translation

from games import services
from games.state.table import Setup
from rooms.common import rates
from rooms.realtime.lost_time import lost_time
from rooms.services import matches, membership
from tests.factories import PlayerFactory

# A busy machine's pause is no outage.
rates.REDIS_SECONDS = 10


def pytest_collection_finish():
    """What is loaded by now lives to the end, and every full collection would walk it."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _seeded_and_unlimited(monkeypatch):
    monkeypatch.setattr(services, "chance", Random(7))
    # An outage in one test would restart the next one's grace periods.
    monkeypatch.setattr(lost_time, "_outage_ended", None)
    rates._limiter().storage.reset()
    # The test client leaves the last request's language active.
    translation.deactivate()


@pytest.fixture
def host(db):
    return PlayerFactory(name="Ane")


@pytest.fixture
def partner(db):
    return PlayerFactory(name="Jon")


@pytest.fixture
def rival(db):
    return PlayerFactory(name="Nerea")


@pytest.fixture
def other_rival(db):
    return PlayerFactory(name="Iker")


@pytest.fixture
def outsider(db):
    return PlayerFactory(name="")


@pytest.fixture
def players(host, rival, partner, other_rival):
    """By seat."""
    return [host, rival, partner, other_rival]


@pytest.fixture
def room(host):
    return membership.open_room(host, Setup())


@pytest.fixture
def full_room(room, partner, rival, other_rival):
    for player in (partner, rival, other_rival):
        membership.join(room.pk, player)
    return room


@pytest.fixture
def playing_room(full_room, host):
    matches.start(full_room.pk, host.pk)
    full_room.refresh_from_db()
    return full_room


@pytest.fixture
def browser_of():
    """A test client that is signed in as the player."""

    def signed_in(player):
        client = Client()
        client.force_login(player)
        return client

    return signed_in
