import re

import pytest
from django.urls import reverse

from accounts.models import Player
from games.state.table import Setup
from rooms.clubs.models import Club
from rooms.clubs.services import clubs, members, personal_links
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
        faces = re.findall(r'<input[^>]* name="face"[^>]*>', page)
        assert (len(faces), [tag for tag in faces if " checked" in tag]) == (12, [])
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


def test_a_founder_and_whoever_opens_a_personal_link_pick_a_face_too(db):
    ane, jon = browser(), browser()
    assert ane.get("/clubs/").text.count('name="face"') == 12
    ane.post("/clubs/", {"club_name": "Peña", "name": "Ane", "face": 3})
    founder, club = signed_in_as(ane), Club.objects.get()
    name = members.add_name(club.pk, founder.pk, "Jon")
    link = reverse("member-link", args=[personal_links.make(club.pk, founder.pk, name.pk)])
    assert jon.get(link).text.count('name="face"') == 12
    jon.post(link, {"face": 9})
    assert (founder.face, signed_in_as(jon).face) == (3, 9)
