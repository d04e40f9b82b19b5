import pytest
from django.urls import reverse

from accounts.models import Player
from games.state.table import Setup
from rooms.clubs.services import clubs
from rooms.services import membership
from tests.accounts.devices import browser, signed_in_as


@pytest.fixture(params=["room", "club"])
def place(request, host):
    """Its page, and where that posts."""
    found = (
        membership.open_room(host, Setup()) if request.param == "room" else clubs.found(host, "Peña", "Ane")
    )
    return found.get_absolute_url(), reverse(f"join-{request.param}", args=[found.code])


def test_a_newcomer_gets_the_face_that_they_pick(place):
    for face, name in ((0, "Miren"), (11, "Patxi")):
        client = browser()
        page = client.get(place[0]).text
        assert (page.count('name="face"'), " checked" in page) == (12, False)
        client.post(place[1], {"name": name, "face": face, "initial-face": ""})
        assert signed_in_as(client).face == face


@pytest.mark.parametrize("form", [{}, {"face": "99"}, {"face": "2", "initial-face": "2"}])
def test_a_face_that_was_not_picked_changes_nothing(place, rival, form):
    Player.objects.filter(pk=rival.pk).update(face=7)
    client = browser(rival)
    assert client.post(place[1], {"name": "Jon", **form}).status_code == 302
    assert signed_in_as(client).face == 7


def test_a_refusal_keeps_the_face_that_was_picked(place):
    page = browser().post(place[1], {"name": "x" * 99, "face": "4"}).text
    assert 'aria-label="Face 5" checked' in page
