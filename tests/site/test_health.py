import socket
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections

from mus_site.operating import health
from mus_site.secret_key import stored_secret_key
from rooms.realtime import channel_layer


@pytest.mark.django_db(transaction=True)
def test_healthz_says_which_part_is_down(client, monkeypatch):
    assert client.get("/healthz").status_code == 200

    monkeypatch.setattr(channel_layer, "channel_layer", lambda: None)
    response = client.get("/healthz")
    assert (response.status_code, "channel layer" in response.text) == (503, True)


@pytest.mark.django_db(transaction=True)
def test_healthz_fails_while_the_database_can_only_be_read(client, monkeypatch):
    monkeypatch.setattr(health, "LOCK_MILLISECONDS", 1)
    other = connections.create_connection("default")
    other.cursor().execute(
        "BEGIN IMMEDIATE" if other.vendor == "sqlite" else "BEGIN; LOCK games_match IN SHARE MODE"
    )
    response = client.get("/healthz")
    other.cursor().execute("ROLLBACK")
    other.close()
    assert (response.status_code, "no writes" in response.text) == (503, True)
    assert client.get("/healthz").status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the disk is PostgreSQL's own")
def test_healthz_fails_with_a_full_disk(client, monkeypatch):
    monkeypatch.setattr(health.shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    response = client.get("/healthz")
    assert (response.status_code, "disk is full" in response.text) == (503, True)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert stored_secret_key(tmp_path) == stored_secret_key(tmp_path)
    assert len(stored_secret_key(tmp_path)) >= 50
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [
        ("secret_key", 0o600)
    ]


def test_serving_on_a_busy_port_says_so():
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        pytest.raises(CommandError, match="Cannot listen on"),
    ):
        call_command("serve", port=busy.getsockname()[1])
