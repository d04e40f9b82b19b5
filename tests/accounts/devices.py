"""Browsers at an address where passkeys work, and what people do in them."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from tests.accounts.authenticator import Authenticator


def browser(player=None, host="localhost"):
    client = Client(headers={"Host": host, "User-Agent": "Mozilla/5.0 (iPhone) Version/17.0 Safari/604.1"})
    if player:
        client.force_login(player)
    return client


def signed_in_as(client):
    return client.get("/profile/").context["player"]


def make_passkey(client, **form):
    device = Authenticator()
    answer = device.create(client.post("/profile/passkeys/options/").json())
    assert client.post("/profile/passkeys/", {"credential": answer, **form}).status_code == 302
    return device


def challenge(client):
    return client.post("/sign-in/passkey/options/").json()


def use_passkey(client, device, **signing):
    return client.post("/sign-in/passkey/", {"credential": device.get(challenge(client), **signing)})


def show_code(client):
    return client.post("/profile/pairing/", follow=True).context["pairing"]


def enter(client, code):
    """In the home page's field."""
    return client.post("/join/", {"code": code}, follow=True)


def let_in(old, new):
    shown = show_code(old)
    enter(new, shown.code)
    old.post("/profile/pairing/answer/", {"approve": shown.pk})
    return shown


def let_pass(monkeypatch, **time):
    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**time))
