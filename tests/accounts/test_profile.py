import pytest

from accounts import zones
from accounts.models import Player

pytestmark = pytest.mark.django_db


def test_saving_a_name_and_face_makes_a_guest_with_a_lasting_http_only_cookie(client):
    cookie = client.post("/profile/", {"name": "  Ane\n Mari ", "face": "7"}).cookies["mus_player"]
    assert (cookie["httponly"], cookie["max-age"]) == (True, 400 * 24 * 3600)
    assert Player.objects.values_list("name", "face").get() == ("Ane Mari", 7)
    assert 'value="Ane Mari"' in client.get("/profile/").text


@pytest.mark.parametrize(
    ("name", "face", "cause"), [("x" * 25, "3", "this one has 25"), ("Ane", "12", "12 is not one of")]
)
def test_a_bad_profile_is_explained_and_what_was_typed_is_kept(client, name, face, cause):
    response = client.post("/profile/", {"name": name, "face": face})
    assert (response.status_code, Player.objects.count()) == (400, 0)
    assert (cause in response.text, f'value="{name}"' in response.text) == (True, True)


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../UTC", "Europe"])
def test_an_unknown_time_zone_is_refused(host, browser_of, zone):
    response = browser_of(host).post("/profile/time-zone/", {"zone": zone})
    assert (response.status_code, host.zone_changes.count()) == (400, 0)


def test_a_time_zone_can_change_only_so_often(host, browser_of, monkeypatch):
    monkeypatch.setattr(zones, "CHANGES_A_DAY", 2)
    browser, journey = browser_of(host), ["Europe/Paris", "Europe/Paris", "Asia/Tokyo", "America/Lima"]
    statuses = [browser.post("/profile/time-zone/", {"zone": zone}).status_code for zone in journey]
    assert (statuses, Player.objects.get().time_zone) == ([204, 204, 204, 429], "Asia/Tokyo")
