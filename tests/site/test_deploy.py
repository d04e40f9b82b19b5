"""`mus deploy --write-to`. tests/operations/test_deployed.py runs what it writes."""

import os
import re
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from mus_site.operating.deploying import site
from mus_site.operating.deploying.configuration import PLACES
from tests.released import CHECKOUT


@pytest.fixture
def deploy(tmp_path):
    def run(*options, domain="mus.example.org"):
        call_command("deploy", *options, "--write-to", tmp_path, "--", domain, stdout=(said := StringIO()))
        return said.getvalue()

    return run


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def setting(path, name):
    [value] = re.findall(rf"^{name}=(.*)", path.read_text(), re.M)
    return value


def append(path, text):
    path.write_text(path.read_text() + text)


def test_it_writes_the_files_with_a_secret_of_their_own_and_leaves_nothing_elsewhere(deploy, tmp_path):
    assert "UDP 443, 3478 and 49152 to 65535" in deploy()
    secret = setting(tmp_path / "mus.env", "MUS_TURN_SECRET")
    assert (len(secret), setting(tmp_path / "turnserver.conf", "static-auth-secret")) == (64, secret)
    holders = {
        path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir() if secret in path.read_text()
    }
    assert holders == {"mus.env": 0o600, "turnserver.conf": 0o600}
    assert setting(tmp_path / "mus.service", "KillMode") == "mixed"

    (home := tmp_path / "home").mkdir()
    command = [sys.executable, "-m", "mus_site.cli", "deploy", "mus.example.org", "--write-to", home / "out"]
    subprocess.run(command, env={"HOME": str(home), "PATH": os.defpath}, cwd=CHECKOUT, check=True)
    assert {path.name for path in home.rglob("*")} == {"out", *PLACES}
    assert setting(home / "out/mus.env", "MUS_TURN_SECRET") != secret


def test_a_second_run_changes_nothing_and_remembers_the_nat(deploy, tmp_path):
    deploy("--nat", "203.0.113.5/10.0.0.5")
    assert setting(tmp_path / "turnserver.conf", "external-ip") == "203.0.113.5/10.0.0.5"
    before = snapshot(tmp_path)
    assert "nothing to change" in deploy()
    assert snapshot(tmp_path) == before


def test_edits_are_kept_even_to_a_whole_file(deploy, tmp_path):
    deploy()
    for name in PLACES:
        append(tmp_path / name, "# Mine\n")
    (tmp_path / "Caddyfile").write_bytes(b"# Pe\xf1a\n")
    before = snapshot(tmp_path)
    assert deploy().count("keep your edited") == len(PLACES)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("lost", ["mus.env", "turnserver.conf"])
def test_a_lost_file_comes_back_with_the_same_secret(deploy, tmp_path, lost):
    deploy()
    before = (tmp_path / lost).read_text()
    (tmp_path / lost).unlink()
    deploy()
    assert (tmp_path / lost).read_text() == before


def test_an_upgrade_replaces_an_untouched_file_and_goes_beside_an_edited_one(deploy, tmp_path, monkeypatch):
    deploy()
    append(tmp_path / "Caddyfile", "# Mine\n")
    edited = (tmp_path / "Caddyfile").read_text()
    monkeypatch.setattr(site, "BACKUPS_KEPT", 7)
    monkeypatch.setattr(site, "SERVICE_PORT", 9000)
    assert "Caddyfile.new" in deploy()
    assert "--keep 7" in (tmp_path / "mus-backup.service").read_text()
    assert (tmp_path / "Caddyfile").read_text() == edited
    assert "127.0.0.1:9000" in (tmp_path / "Caddyfile.new").read_text()
    assert "nothing to change" in deploy()


@pytest.mark.parametrize("name", ["Caddyfile", "turnserver.conf", "mus.service", "mus.env"])
def test_someone_elses_file_stops_it_before_anything_is_written(deploy, tmp_path, name):
    (tmp_path / name).write_text("theirs")
    before = snapshot(tmp_path)
    with pytest.raises(CommandError, match=f"{name} was not written by"):
        deploy()
    assert snapshot(tmp_path) == before


def test_another_name_is_refused_until_the_operator_moves_the_site(deploy, tmp_path):
    deploy(domain="old.example.org")
    before = snapshot(tmp_path)
    with pytest.raises(CommandError, match=r"belongs to https://old\.example\.org"):
        deploy()
    assert snapshot(tmp_path) == before

    variables = tmp_path / "mus.env"
    variables.write_text(variables.read_text().replace("old.example", "mus.example"))
    deploy()
    assert [path.name for path in tmp_path.iterdir() if "old.example" in path.read_text()] == []


def test_variables_written_by_hand_gain_only_those_that_they_lack(deploy, tmp_path):
    own = 'MUS_DATA_DIR=/srv/mus\nMUS_PUBLIC_URL="https://mus.example.org/"\n'
    (variables := tmp_path / "mus.env").write_text(own)
    deploy()
    assert (variables.read_text().startswith(own), setting(variables, "MUS_DATA_DIR")) == (True, "/srv/mus")
    assert setting(variables, "MUS_TURN_SECRET") == setting(
        tmp_path / "turnserver.conf", "static-auth-secret"
    )
    assert "nothing to change" in deploy()


@pytest.mark.parametrize(
    ("typed", "name"),
    [("https://Mus.Example.org/", "mus.example.org"), ("peña.example.", "xn--pea-8ma.example")],
)
def test_a_name_is_taken_as_people_type_it(deploy, tmp_path, typed, name):
    deploy(domain=typed)
    assert setting(tmp_path / "mus.env", "MUS_PUBLIC_URL") == f"https://{name}"


@pytest.mark.parametrize(
    "typed",
    [
        *("", "localhost", "203.0.113.5", "a.org:8443", "a.org/mus", "*.a.org", "-a.org", "a..org"),
        *("a.org\n", "a.org {", "$(id).org", f"{'a' * 64}.org"),
    ],
)
def test_anything_but_a_name_is_refused(deploy, tmp_path, typed):
    with pytest.raises(CommandError, match="is not a domain name"):
        deploy(domain=typed)
    assert snapshot(tmp_path) == {}


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (file := tmp_path / "file").touch()
    with pytest.raises(CommandError, match=f"Cannot use {file}"):
        call_command("deploy", "mus.example.org", "--write-to", file, stdout=StringIO())


def test_a_further_process_runs_as_the_first_does(deploy, tmp_path):
    def service(text):
        return text[text.index("[Service]") : text.index("[Install]")]

    deploy()
    further = (CHECKOUT / "deploy/mus@.service").read_text().replace("%i", "8000")
    assert service(further) == service((tmp_path / "mus.service").read_text())
