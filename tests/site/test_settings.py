import os
import runpy

import pytest
from django.db import connection
from django.test import Client

SITE = {"MUS_PUBLIC_URL": "https://mus.example.org"}


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({}, None),
        (SITE, "max-age=15552000"),
        (SITE | {"MUS_HSTS_DAYS": "0"}, "max-age=0"),
        (SITE | {"MUS_HSTS_DAYS": "1", "MUS_HSTS_SUBDOMAINS": "1"}, "max-age=86400; includeSubDomains"),
        (SITE | {"MUS_HSTS_PRELOAD": "1"}, "max-age=15552000; preload"),
    ],
)
def test_hsts_binds_only_this_host_unless_asked_and_can_be_undone(variables, header, monkeypatch, settings):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for name, value in runpy.run_path(str(settings.PACKAGE_DIR / "settings.py")).items():
        if name.startswith("SECURE_HSTS"):
            setattr(settings, name, value)
    assert Client().get("/robots.txt", secure=True).get("Strict-Transport-Security") == header


@pytest.mark.skipif(connection.vendor != "sqlite" or "MUS_SQLITE_SYNC" in os.environ, reason="the default")
def test_sqlite_flushes_each_commit(db):
    pragmas = [
        connection.cursor().execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
    ]
    assert pragmas == [(2,), (1,)]
