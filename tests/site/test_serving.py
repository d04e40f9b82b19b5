import logging
import re
import socket
import sys
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import IntegrityError

from mus_site import environment
from mus_site.management.commands import serve
from mus_site.serving import addresses, logs
from mus_site.serving.proxy import as_the_client_sent

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client", "scheme"),
    [
        ("", "127.0.0.1", "192.0.2.1", "127.0.0.1", "http"),
        ("10.0.0.0/8", "192.0.2.9", "192.0.2.1", "192.0.2.9", "http"),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.1", "192.0.2.1", "https"),
        ("10.0.0.0/8", "::ffff:10.0.0.1", "192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1", "https"),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.66, nonsense", "10.0.0.1", "https"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(settings, trusted, peer, forwarded, client, scheme):
    settings.MUS_TRUSTED_PROXIES = [ip_network(word) for word in trusted.split()]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = as_the_client_sent({"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == (client, scheme)


def test_serving_on_every_interface_prints_the_address_that_phones_can_use(monkeypatch, capsys):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in found.items()}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        addresses.psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True))
    )
    serve.Command()._announce("0.0.0.0", 8000)
    assert re.findall(r"http\S+", capsys.readouterr().out) == [
        "http://192.168.1.20:8000/",
        "http://10.8.0.2:8000/",
    ]


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.switch, "perhaps"),
        (environment.networks, "nginx"),
        (environment.site_address, "mus.example.org"),
        (environment.site_address, "https://example.org/mus"),
        (environment.site_address, "https://example.org:port"),
        (environment.redis_url, "localhost:6379"),
        (lambda name: environment.number(name, 1), "-1"),
        (lambda name: environment.database(name, Path()), "mysql://mus:hunter2@localhost/mus"),
        (lambda name: environment.database(name, Path()), "postgres://mus:hunter2@localhost:port/mus"),
    ],
)
def test_a_variable_that_makes_no_sense_is_named_without_its_password(monkeypatch, read, value):
    monkeypatch.setenv("MUS_EXAMPLE", value)
    with pytest.raises(SystemExit, match=r"^MUS_EXAMPLE ") as stopped:
        read("MUS_EXAMPLE")
    assert "hunter2" not in str(stopped.value)


def test_every_variable_is_documented():
    names = set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', (CHECKOUT / "mus_site/settings.py").read_text()))
    documented = set(
        re.findall(r"^\| `([A-Z_]+)` \|", (CHECKOUT / "docs/reference/configuration.md").read_text(), re.M)
    )
    assert names == documented


def record_of(logger, message, *arguments, error=None):
    try:
        raise error or LookupError
    except Exception:
        return logging.LogRecord(logger, logging.ERROR, "", 1, message, arguments, error and sys.exc_info())


def test_a_log_line_says_where_it_failed_but_quotes_no_data():
    error = IntegrityError("Failing row contains (12o 7c, a private word)")
    error.__cause__ = ValueError("3 descarte 4e")
    line = logs.Discreet().format(record_of("daphne.server", "Exception inside: %s", error, error=error))
    assert all(word in line for word in ("IntegrityError", "ValueError", "in record_of"))
    assert not any(word in line for word in ("12o", "private", "4e"))


def test_a_log_line_keeps_the_cause_of_an_outage():
    record = record_of("rooms", "Room %s failed", 7, error=ConnectionRefusedError("port 6379 refused"))
    assert "port 6379 refused" in logs.Discreet().format(record)


def test_a_log_line_names_the_page_but_not_its_code():
    record = record_of("django.request", "%s: %s", "Internal Server Error", "/r/ACDEFG/join/")
    assert logs.Discreet().format(record) == "Internal Server Error: /r/<str:code>/join/"


def test_a_trouble_that_repeats_is_told_once_and_then_counted(monkeypatch):
    repeats, records = logs.Repeats(), [record_of("rooms", "Room %s failed", room) for room in range(4)]
    assert [repeats.filter(record) for record in records[:3]] == [True, False, False]
    monkeypatch.setattr(logs, "monotonic", lambda: float("inf"))
    assert repeats.filter(records[3])
    assert records[3].getMessage() == "[after 2 more like it] Room 3 failed"
