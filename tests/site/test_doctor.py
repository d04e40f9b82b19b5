"""The checks that need no server. tests/operations/test_doctor.py causes the other faults for real."""

import json
import os
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from games.jobs.models import Job, Priority
from mus_site.operating import job_watch, notes
from mus_site.operating.doctor import machine, relay, stored, website
from mus_site.serving.echo import Echo

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.MUS_BACKUP_DIR = tmp_path, tmp_path / "backups"
    monkeypatch.setattr(machine, "_is_synchronised", lambda: None)
    return tmp_path


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_with_no_server_it_still_reports_every_check_and_fails():
    out, errors = StringIO(), StringIO()
    with pytest.raises(SystemExit, match="1"):
        call_command("doctor", "--json", stdout=out, stderr=errors)
    assert "To mend: address, voice, backup" in errors.getvalue()
    report = json.loads(out.getvalue())
    assert (
        " ".join(report)
        == "address certificate websockets proxy voice database backup jobs disk memory clock"
    )
    assert report["websockets"] == {
        "ok": False,
        "detail": "Not checked: mend the address first.",
        "checked": False,
    }
    assert report["jobs"] == {"ok": True, "detail": "None is stuck, of 0 in hand."}


def test_voice_settings_that_would_stop_the_server_are_a_finding(settings):
    settings.MUS_TURN_URLS = ["turn:127.0.0.1:1"]
    assert "MUS_TURN_URLS is set without MUS_TURN_SECRET" in relay.check().detail


@pytest.mark.parametrize(("hours", "ok"), [([25], True), ([27], False), ([27, -48], False), ([-48], False)])
def test_a_back_up_is_due_each_night_and_one_from_the_future_does_not_count(folder, hours, ok):
    (folder / "backups").mkdir()
    for age in hours:
        (folder / f"backups/mus-{ago(hours=age):%Y-%m-%d-%H%M%S}.tar.gz").touch()
    assert stored.backup().ok is ok


@pytest.mark.django_db(transaction=True)
def test_a_back_up_written_elsewhere_counts_while_it_is_there_and_new(folder):
    call_command("backup", mine := folder / "mine.tar.gz", stdout=StringIO())
    assert stored.backup().ok
    os.utime(mine, (0, ago(days=2, hours=1).timestamp()))
    assert "is 2 days old" in stored.backup().detail
    mine.unlink()
    assert "There is no back-up" in stored.backup().detail


def test_a_job_is_overdue_unless_it_is_waiting_for_a_more_urgent_one():
    Job.objects.create(key="old", work="rebuild", due_at=ago(minutes=11))
    assert "A job (rebuild) has waited 11 minutes" in stored.jobs().detail
    Job.objects.create(key="urgent", work="merge", priority=Priority.AWAITED)
    assert stored.jobs().ok


def test_a_job_is_stuck_if_it_stands_still_and_no_longer_once_it_moves(monkeypatch):
    job = Job.objects.create(key="failing", work="merge", left=9)
    Job.objects.create(key="resting", work="reviews", priority=Priority.IDLE)
    notes.write(notes.JOBS, "damaged")
    with monkeypatch.context() as earlier:
        earlier.setattr(timezone, "now", lambda then=ago(minutes=31): then)  # noqa: B008
        job_watch.watch()
    job_watch.watch()
    assert "A job (merge) has made no progress" in stored.jobs().detail
    Job.objects.filter(pk=job.pk).update(left=8)
    assert stored.jobs().ok


def test_a_clock_is_wrong_if_nothing_keeps_it_or_it_is_behind_what_is_stored(monkeypatch):
    assert machine.clock(stored.last_written()).ok
    monkeypatch.setattr(machine, "_is_synchronised", lambda: False)
    assert "nothing keeps it in time" in machine.clock(None).detail
    monkeypatch.setattr(machine, "_is_synchronised", lambda: True)
    assert machine.clock(ago(seconds=-5)).ok
    Player.objects.create(created_at=ago(hours=-2))
    assert "but play was stored at" in machine.clock(stored.last_written()).detail


@pytest.mark.parametrize(("available", "ok"), [(127, False), (128, True)])
def test_memory_must_have_room_for_another_worker(monkeypatch, available, ok):
    found = SimpleNamespace(available=available * machine.MB, total=1024 * machine.MB)
    monkeypatch.setattr(machine.psutil, "virtual_memory", lambda: found)
    assert machine.memory().ok is ok


@pytest.mark.parametrize(("life", "left", "ok"), [(90, 29, True), (90, 14, False), (6, 2, True)])
def test_a_certificate_is_judged_by_the_share_of_its_life_that_is_left(life, left, ok):
    dates = {"notBefore": ago(days=life - left), "notAfter": ago(days=-left)}
    certificate = {key: f"{date:%b %d %H:%M:%S %Y} GMT" for key, date in dates.items()}
    assert website.certificate_of("https://mus.test", certificate).ok is ok


def test_plain_http_is_a_fault_only_at_a_public_address(settings):
    assert website.certificate_of("http://127.0.0.1:8000", None).ok
    settings.MUS_PUBLIC_URL = "http://mus.test"
    assert "plain HTTP" in website.certificate_of("http://mus.test", None).detail


@pytest.mark.parametrize(
    ("peer", "trusted", "added", "words"),
    [
        (("127.0.0.1", 5000), False, "", "There is none"),
        (("203.0.113.9", 6000), False, "", "There is none"),
        (("127.0.0.1", 6000), False, "", "does not trust the proxy at 127.0.0.1"),
        (("172.18.0.2", 6000), False, ", 203.0.113.9", "does not trust the proxy at 172.18.0.2"),
        (("127.0.0.1", 6000), True, "", "does not pass on"),
        (("127.0.0.1", 6000), True, ", 127.0.0.1", "seen to come from 127.0.0.1"),
    ],
)
def test_a_proxy_is_told_from_none_and_must_add_to_what_the_caller_claims(peer, trusted, added, words):
    client = website.CLAIMED if trusted else peer[0]
    heard = Echo(peer, trusted, website.CLAIMED + added, client, False, "mus.test", "")
    assert words in website.proxy_of("http://mus.test", heard, ("127.0.0.1", 5000)).detail
