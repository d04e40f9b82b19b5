"""What `mus backup`, `mus restore` and an upgrade do to the files around them, on SQLite."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from mus_site.operating.deploying.site import Site
from tests.operations.old_database import FOLDER, database_of
from tests.programs import require
from tests.server import Server

pytestmark = pytest.mark.services


def players(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT id, name FROM accounts_player").fetchall()


@pytest.fixture
def mus(tmp_path, used_folder):
    """Stopped, with a released version's database."""
    server = Server(tmp_path / "data")
    shutil.copytree(used_folder, server.data_dir, ignore=shutil.ignore_patterns("*.log", "mus.sqlite3*"))
    with database_of(server) as database:
        database.executescript((FOLDER / "0.1.0.sql").read_text(encoding="utf-8"))
    return server


def test_a_backup_overwrites_only_when_told_to(mus, tmp_path):
    (file := tmp_path / "mus.tar.gz").write_text("the only good one")
    refusal = mus.run("backup", file)
    assert (refusal.returncode, "add --replace" in refusal.stderr) == (1, True)
    assert file.read_text() == "the only good one"
    assert (mus.run("backup", file, "--replace").returncode, tarfile.is_tarfile(file)) == (0, True)


@pytest.mark.parametrize("spared", [0, 4096], ids=["header", "pages"])
def test_a_damaged_database_is_moved_aside(mus, tmp_path, spared):
    file, live = tmp_path / "mus.tar.gz", mus.data_dir / "mus.sqlite3"
    before = players(live)
    assert mus.run("backup", file).returncode == 0
    live.write_bytes(damaged := live.read_bytes()[:spared].ljust(live.stat().st_size, b"x"))
    for command in (["serve", "--port", 0], ["restore", file]):
        assert "It is damaged: `mus restore FILE --replace`" in mus.run(*command).stderr
    Path(f"{live}-wal").write_bytes(b"its log")

    done = mus.run("restore", file, "--replace")
    [aside] = mus.data_dir.glob("replaced-*")
    assert (done.returncode, str(aside) in done.stdout, players(live)) == (0, True, before)
    assert [(aside / name).read_bytes() for name in (live.name, f"{live.name}-wal")] == [damaged, b"its log"]
    assert (aside / "secret_key").exists()


def test_a_backup_with_a_wrong_checksum_changes_nothing(mus, tmp_path):
    file, live = tmp_path / "mus.tar.gz", mus.data_dir / "mus.sqlite3"
    assert mus.run("backup", file).returncode == 0
    contents, before = bytearray(file.read_bytes()), live.stat().st_ino
    contents[-6] ^= 1
    file.write_bytes(contents)
    assert "is damaged" in mus.run("restore", file, "--replace").stderr
    assert (live.stat().st_ino, list(mus.data_dir.glob("replaced-*"))) == (before, [])


def test_an_upgrade_keeps_a_copy_that_can_be_restored_and_only_the_last_few(mus):
    def migrations():
        with database_of(mus) as database:
            return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]

    old_schema, copies = migrations(), mus.data_dir / "before-upgrade"
    copies.mkdir()
    earlier = [f"2020-01-0{day}-000000-schema-{day}.tar.gz" for day in (1, 2, 3)]
    for name in (*earlier, f"2020-02-01-000000-schema-{old_schema}.tar.gz", "mine.tar.gz"):
        (copies / name).touch()
    with mus:
        *kept, copy, mine = after = sorted(copies.iterdir())
    assert [one.name for one in (*kept, mine)] == [*earlier[1:], "mine.tar.gz"]
    assert (migrations() > old_schema, str(copy) in mus.log.read_text()) == (True, True)
    with mus:
        assert sorted(copies.iterdir()) == after

    assert mus.run("restore", copy, "--replace").returncode == 0
    assert migrations() == old_schema


def test_without_its_copy_nothing_is_migrated_and_a_new_database_needs_none(mus, used_folder):
    assert not (used_folder / "before-upgrade").exists()
    (mus.data_dir / "before-upgrade").touch()
    assert "the database was not upgraded" in mus.run("serve", "--port", 0).stderr
    assert mus.run("migrate", "--check").returncode == 1


def test_old_dated_backups_go_only_once_a_new_one_is_made_even_if_they_are_dated_later(mus, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    *stale, newest, own = [
        folder / f"mus-{name}.tar.gz"
        for name in ("2020-01-01-041700", "2998-01-01-041700", "2999-01-01-041700", "my-own")
    ]
    for file in (*stale, newest, own):
        file.touch()
    failure = mus.run("backup", folder, "--keep", 2, MUS_DATA_DIR=str(tmp_path / "wrong"))
    assert ("The database is empty" in failure.stderr, len(list(folder.iterdir()))) == (True, 4)
    assert "a number of 1 or more" in mus.run("backup", folder, "--keep", 0).stderr

    assert mus.run("backup", "--keep", 2, MUS_BACKUP_DIR=str(folder)).returncode == 0
    [made] = set(folder.iterdir()) - {newest, own}
    assert (newest.exists(), own.exists()) == (True, True)
    assert mus.run("restore", made, "--replace").returncode == 0


def test_a_backup_that_fails_its_check_is_not_kept_and_costs_no_older_one(mus, tmp_path):
    with database_of(mus) as database:
        database.executescript(
            "CREATE TABLE broken (n CHECK (n > 0)); PRAGMA ignore_check_constraints=ON;"
            "INSERT INTO broken VALUES (0);"
        )
    (folder := tmp_path / "backups").mkdir()
    (older := folder / "mus-2020-01-01-041700.tar.gz").touch()
    failure = mus.run("backup", folder, "--keep", 1)
    assert (failure.returncode, "so it was not kept" in failure.stderr) == (1, True)
    assert list(folder.iterdir()) == [older]


@pytest.mark.skipif(os.geteuid() != 0, reason="it is root's way to act as the service")
def test_the_wrapper_backs_up_as_the_service_and_restores_a_data_folder_that_has_gone(mus, tmp_path):
    require("/usr/sbin/runuser")
    site, variables = Site("mus.test", "secret"), tmp_path / "mus.env"
    ours = {
        "/var/lib/mus": mus.data_dir,
        "/var/backups/mus": tmp_path / "backups",
        "/etc/mus.env": variables,
        "/opt/mus/bin/mus": f"{sys.executable} -m mus_site.cli",
        "-u mus": "-u root",
        "-o mus": "-o nobody",
    }

    def installed(name):
        return re.sub("|".join(ours), lambda found: str(ours[found[0]]), site.text_of(name))

    def wrapped(*arguments):
        command = ["/bin/sh", "-c", installed("mus"), "mus", *arguments]
        subprocess.run(command, env={"PATH": "/usr/bin"}, check=True)

    variables.write_text(installed("mus.env"))
    before = players(mus.data_dir / "mus.sqlite3")
    wrapped("backup")
    shutil.rmtree(mus.data_dir)
    wrapped("restore", *(tmp_path / "backups").iterdir())
    assert (mus.data_dir.owner(), players(mus.data_dir / "mus.sqlite3")) == ("nobody", before)
