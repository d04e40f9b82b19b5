import socket

import pytest
from django.core.management import CommandError, call_command

from mus_site.secret_key import stored_secret_key
from rooms import layers


@pytest.mark.django_db(transaction=True)
def test_healthz_says_which_part_is_down(client, monkeypatch):
    assert client.get("/healthz").status_code == 200

    monkeypatch.setattr(layers, "channel_layer", lambda: None)
    response = client.get("/healthz")
    assert (response.status_code, "channel layer" in response.text) == (503, True)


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
