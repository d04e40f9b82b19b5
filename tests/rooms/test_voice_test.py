"""The credentials for "Test my voice"."""

from time import time

from django.test import Client

from accounts.models import Player
from rooms import limits
from rooms.common import rates

RELAY = "/voice/relay/"


def test_without_a_relay_a_test_makes_no_player(db, client):
    assert (client.get("/voice/").status_code, client.post(RELAY).json()) == (200, None)
    assert not Player.objects.exists()


def test_credentials_are_short_lived_and_limited_by_player_and_by_address(db, settings, rf):
    settings.MUS_TURN_URLS, settings.MUS_TURN_SECRET = ["turn:127.0.0.1:1"], "secret"
    ane, jon = Client(), Client()
    answers = [ane.post(RELAY) for _test in range(limits.OWN_VOICE_TESTS.amount + 1)]
    assert [one.status_code for one in answers[-2:]] == [200, 429]
    expiry, player = answers[0].json()["iceServers"][0]["username"].split(":")
    assert (int(player), int(expiry) <= time() + 300) == (Player.objects.get().pk, True)
    assert jon.post(RELAY).status_code == 200
    for _test in range(limits.VOICE_TESTS.amount):
        rates.spend(limits.VOICE_TESTS, rf.get("/"))
    assert (Client().post(RELAY).status_code, Player.objects.count()) == (429, 2)
