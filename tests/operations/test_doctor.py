"""`mus doctor` on what `mus deploy` wrote: all is well, and then it names each fault that is caused."""

import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from tests.operations.deployed import HOMES, SERVER, Deployed

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Deployed(tmp_path_factory.mktemp("deployed")) as site:
        site.back_up()
        yield site
        assert "Traceback" not in site.log("mus")


def faults(site):
    """The checks that were tried and failed. The test has no say over the machine's memory and clock."""
    done = site.typed("doctor", "--json")
    report = json.loads(done.stdout)
    assert done.returncode == (not all(one["ok"] for one in report.values()))
    assert "Traceback" not in done.stderr
    return {
        name: one["detail"]
        for name, one in report.items()
        if not one["ok"] and one.get("checked", True) and name not in ("memory", "clock")
    }


def names(site, check, words):
    found = faults(site)
    assert list(found) == [check], found
    assert words in found[check]


@contextmanager
def stopped(site, unit):
    site.stop(unit)
    try:
        yield
    finally:
        site.start(unit)


@contextmanager
def edited(site, name, old, new, restart=None):
    usual = (site.files / name).read_text()
    site.edit(name, old, new)
    try:
        if restart:
            site.restart(restart)
        yield
    finally:
        (site.files / name).write_text(usual)
        if restart:
            site.restart(restart)


def in_caddy(site, line):
    return edited(site, "Caddyfile", "lb_try_duration 10s", f"lb_try_duration 10s\n{line}", "mus-caddy")


def test_all_is_well_on_a_fresh_deployment(site):
    assert faults(site) == {}
    report = " ".join(site.typed("doctor").stdout.split())
    assert f"ok proxy Players' addresses arrive: this check was seen to come from {SERVER}." in report
    assert "ok voice The relay carried a packet at turn:mus.test:3478?transport=udp and turn:" in report
    assert "ok certificate Trusted" in report


def test_from_another_machine_it_is_seen_at_that_machines_address(site):
    done = site.homes[0].attempt("sh", site.folder / "mus", "doctor", "--json", env=site.shell_environment())
    assert json.loads(done.stdout)["proxy"]["detail"].endswith(f" {next(iter(HOMES))}.")


@pytest.mark.parametrize(
    ("unit", "check", "remedy"),
    [
        ("mus", "address", "`systemctl start mus`"),
        ("mus-caddy", "address", "`systemctl start mus-caddy`"),
        ("mus-relay", "voice", "`systemctl restart mus-relay`"),
    ],
)
def test_a_unit_that_has_stopped(site, unit, check, remedy):
    with stopped(site, unit):
        names(site, check, remedy)


def test_a_certificate_that_no_browser_trusts(site):
    own = "tls internal\n\treverse_proxy {"
    with (
        edited(site, "Caddyfile", "admin off", "admin off\n\tskip_install_trust"),
        edited(site, "Caddyfile", "reverse_proxy {", own),
    ):
        site.restart("mus-caddy")
        site.wait_for_https("--insecure")
        found = faults(site)
    site.restart("mus-caddy")
    site.wait_for_https()
    assert list(found) == ["certificate"]
    assert "Browsers will refuse the certificate" in found["certificate"]


def test_a_proxy_that_passes_no_websockets(site):
    with in_caddy(site, "header_up -Upgrade"):
        names(site, "websockets", "pass on the Upgrade")


def test_a_proxy_that_changes_the_host(site):
    with in_caddy(site, "header_up Host localhost"):
        names(site, "websockets", "changes the Host header to localhost")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("header_up -X-Forwarded-For", "does not pass on players' addresses"),
        ("header_up X-Forwarded-For 127.0.0.1", "does not pass on players' addresses"),
        ("header_up -X-Forwarded-Proto", "redirects to itself"),
    ],
)
def test_a_proxy_that_does_not_say_who_called_or_how(site, line, words):
    with in_caddy(site, line):
        names(site, "proxy", words)


def test_a_proxy_that_is_not_trusted(site):
    with edited(site, "mus.env", "PROXIES=127.0.0.1", "PROXIES=10.0.0.1", "mus"):
        names(site, "proxy", "Add 127.0.0.1 to MUS_TRUSTED_PROXIES")


def test_a_relay_with_another_secret(site):
    with edited(site, "turnserver.conf", "static-auth-secret=", "static-auth-secret=x", "mus-relay"):
        names(site, "voice", "Make MUS_TURN_SECRET equal")


def test_a_secret_that_was_changed_without_a_restart(site):
    with (
        edited(site, "turnserver.conf", "static-auth-secret=", "static-auth-secret=x", "mus-relay"),
        edited(site, "mus.env", "MUS_TURN_SECRET=", "MUS_TURN_SECRET=x"),
    ):
        names(site, "voice", "systemctl restart mus.")


def test_a_relay_behind_nat_that_does_not_know_it(site):
    site.server.ip("address replace 10.0.0.5/32 dev lo")
    with edited(site, "turnserver.conf", "no-cli", "no-cli\nrelay-ip=10.0.0.5", "mus-relay"):
        names(site, "voice", "--nat PUBLIC/PRIVATE")
    nat = "no-cli\nrelay-ip=10.0.0.5\nexternal-ip=192.0.2.1/10.0.0.5\nallowed-peer-ip=10.0.0.5"
    with edited(site, "turnserver.conf", "no-cli", nat, "mus-relay"):
        assert faults(site) == {}


def test_back_ups_that_have_stopped(site):
    [last] = site.backups.iterdir()
    then = datetime.now(UTC) - timedelta(days=3, hours=1)
    old = last.rename(last.with_name(f"mus-{then:%Y-%m-%d-%H%M%S}.tar.gz"))
    try:
        names(site, "backup", "is 3 days old")
    finally:
        old.rename(last)


def test_a_disk_that_is_nearly_full(site):
    site.server.run("mount", "-t", "tmpfs", "-o", "size=20M", "small", site.backups)
    try:
        site.back_up()
        names(site, "disk", f"The disk of {site.backups} has only 19 MB free")
    finally:
        site.server.run("umount", site.backups)


def test_a_job_that_fails_at_every_try(site):
    """The server notes it within half a minute, and that note is then made an hour older."""
    jobs = "from games.jobs.models import Job; Job.objects"
    with stopped(site, "mus"):
        site.typed("shell", "-c", f"{jobs}.create(key='broken', work='unknown')")
    site.wait_for("mus", "grep", "-q", ":", site.data / "notes/jobs")
    site.wait_for("mus", "grep", "-q", "A job (unknown) failed", site.folder / "mus.log")
    assert faults(site) == {}
    note, earlier = site.data / "notes/jobs", datetime.now(UTC) - timedelta(hours=1)
    note.write_text(re.sub(r'"\d{4}-[^"]+"', f'"{earlier.isoformat()}"', note.read_text()))
    names(site, "jobs", "A job (unknown) has made no progress")
    with stopped(site, "mus"):
        site.typed("shell", "-c", f"{jobs}.all().delete()")
        (site.folder / "mus.log").write_text("")
    assert faults(site) == {}
