"""With a real server, its scheduler and its worker."""

import re
import sqlite3
from contextlib import closing
from time import sleep

import psutil
import pytest

from tests.notifications.push_service import SILENCE
from tests.operations.guests import Guest
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep

#: An evening whose reminder falls due in the minute that is running.
PLAN = """
from datetime import timedelta
from django.utils import timezone
at = timezone.now().replace(microsecond=0) + timedelta(hours=1)
Evening.objects.create(club=Club.objects.get(), first_day=at.date(), hour=at.time(), time_zone="UTC")
"""


def column(server, name, table):
    with closing(sqlite3.connect(server.data_dir / "mus.sqlite3")) as database:
        return [value for [value] in database.execute(f"SELECT {name} FROM {table}")]


def jobs_of(server):
    return column(server, "work", "jobs_job")


def member_with(phone, server):
    guest = Guest(server.port)
    assert guest.post("/clubs/", club_name="Los del fondo", name="Ane").status == 302
    assert guest.post("/notifications/", kinds="evenings", **phone.subscription).status == 302
    return guest


def test_restarts_at_the_reminders_minute_send_it_once(server_in, service, tmp_path):
    phone, server = service.phone(), server_in(tmp_path)
    with server:
        member_with(phone, server)
    assert server.run("shell", "-c", PLAN).returncode == 0
    # Killed before it is sent, and again when the push service has it but has not yet said so.
    phone.answers = [(SILENCE, {})]
    with server:
        wait_until(lambda: "remind-of-evenings" in jobs_of(server))
        # A worker that is cut off while it is being asked for logs a traceback. Starting takes it far longer.
        wait_until(lambda: len(psutil.Process(server.pid).children()) >= 2)
        sleep(0.1)
    with server:
        wait_until(lambda: phone.messages)
    assert "send-notifications" in jobs_of(server)
    with server:
        wait_until(lambda: not {"remind-of-evenings", "send-notifications"} & set(jobs_of(server)))
    assert (phone.posts, phone.messages[0]["title"]) == (1, "Los del fondo")
    assert "Traceback" not in server.log.read_text()


def test_a_restored_server_writes_to_the_same_devices_with_the_same_key(server_in, service, tmp_path):
    phone, file, new = service.phone(), tmp_path / "mus.tar.gz", server_in(tmp_path / "new")
    new.data_dir.mkdir()
    with server_in(tmp_path) as old:
        key = re.search(r'data-key="(.+?)"', member_with(phone, old).get("/notifications/").text)[1]
        assert old.run("backup", file).returncode == 0
    assert [new.run("restore", file).returncode, new.run("shell", "-c", PLAN).returncode] == [0, 0]
    with new:
        wait_until(lambda: phone.messages)
    assert phone.messages[0]["key"] == key
