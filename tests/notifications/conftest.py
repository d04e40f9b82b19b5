import re
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job
from rooms.maintenance.signals import half_minute
from rooms.notifications.models import Kind
from rooms.notifications.services import addresses
from tests.backends import free_port
from tests.clubs.conftest import club  # noqa: F401
from tests.jobs import finish_all
from tests.notifications.push_service import PushService
from tests.server import Server
from tests.tournaments.conftest import desk, desk_for, organiser  # noqa: F401

COMMAND = [sys.executable, "-m", "tests.notifications.server"]
#: A Thursday: 19:00 in Madrid, and 15:00 in Buenos Aires.
START = datetime(2030, 1, 10, 18, tzinfo=UTC)


class Clock:
    now = START

    def run(self, **later):
        """Moves on, and does all that the server would do by itself."""
        self.now += timedelta(**later)
        half_minute.send(None)
        while Job.objects.exists():
            finish_all()


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    # Not `timezone.now` itself, which the models' defaults already hold.
    monkeypatch.setattr(timezone, "datetime", type("Stopped", (datetime,), {"now": lambda tz: clock.now}))
    monkeypatch.setattr(runner, "sleep", lambda seconds: None)
    return clock


@pytest.fixture
def service(tmp_path, monkeypatch):
    """It takes the place of every real push service, so that nothing can be posted to one."""
    with PushService(tmp_path) as service:
        monkeypatch.setattr(addresses, "SERVICES", (re.escape(f"{service.origin}/"),))
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        yield service


@pytest.fixture
def subscribe(clock, service, browser_of):
    """A phone on which the player has turned notifications on. Its `browser` is the test client."""

    def subscribed(player, kinds=Kind.values, *, language="en", zone="Europe/Madrid", browser=None):
        phone = service.phone()
        phone.browser = browser or browser_of(player)
        fields = {"kinds": kinds, "zone": zone, **phone.subscription}
        response = phone.browser.post("/notifications/", fields, headers={"accept-language": language})
        assert response.status_code == 302
        return phone

    return subscribed


@pytest.fixture
def server_in(service):
    def server(folder):
        return Server(
            folder, COMMAND, free_port(), PYTHONPATH=str(Path(__file__).parents[2]), **service.environment
        )

    return server


@pytest.fixture
def site(server_in, tmp_path):
    with server_in(tmp_path) as server:
        yield server
    assert "Traceback" not in server.log.read_text()
