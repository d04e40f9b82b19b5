from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player

pytestmark = pytest.mark.django_db


def test_a_preference_is_a_first_action_and_leaves_the_open_pages_forms_working():
    client = Client(enforce_csrf_checks=True)
    token = str(client.get("/").context["csrf_token"])
    client.post("/preferences/", {"deck": "french", "csrfmiddlewaretoken": token})
    page = client.post("/play/", {"csrfmiddlewaretoken": token}, follow=True)

    assert 'data-deck="french"' in page.text
    assert Player.objects.get().speed == "normal"


def test_an_unknown_preference_is_named(client):
    response = client.post("/preferences/", {"deck": "tarot"})
    assert (response.status_code, "tarot" in response.text, Player.objects.count()) == (400, True, 0)


def test_a_visit_on_another_day_renews_the_cookie(client, monkeypatch):
    client.post("/play/")
    assert "mus_player" not in client.get("/").cookies

    next_week = timezone.now() + timedelta(days=7)
    monkeypatch.setattr(timezone, "now", lambda: next_week)
    assert client.get("/").cookies["mus_player"]["max-age"] == 400 * 24 * 3600
