"""When a player is asked to make sure of a way back in."""

import pytest
from django.urls import reverse

from accounts import links
from games.state.table import Setup
from rooms.clubs.services import clubs, members
from rooms.services import membership
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.services import tournaments
from tests.accounts.devices import browser, make_passkey
from tests.scripts import WIN, begin, play

HOOK, QUESTION = 'data-test="keep-access"', "What if you lose this device?"


@pytest.fixture
def phone(host):
    return browser(host)


@pytest.fixture
def club(host):
    return clubs.found(host, "Los del fondo", "Ane")


@pytest.mark.parametrize("way", ["passkey", "link"])
def test_an_admin_is_asked_until_they_have_a_way_back(club, phone, host, rival, way):
    members.join(club.pk, rival, "Jon")
    page = club.get_absolute_url()
    assert (HOOK in phone.get(page).text, HOOK in browser(rival).get(page).text) == (True, False)
    make_passkey(phone) if way == "passkey" else links.create(host)
    assert HOOK not in phone.get(page).text


def test_a_passkey_of_an_earlier_address_is_no_way_back(club, phone, host):
    make_passkey(phone)
    assert HOOK in browser(host, "mus.localhost").get(club.get_absolute_url()).text


def test_not_now_leaves_an_admin_only_a_line(club, phone):
    page = phone.post("/profile/not-now/club/", {"next": club.get_absolute_url()}, follow=True).text
    assert (QUESTION in page, HOOK in page) == (False, True)


def test_an_organiser_is_asked_once(phone, host):
    page = reverse("organise", args=[tournaments.found(host, "Fiestas", Plan(), Setup()).code])
    assert QUESTION in phone.get(page).text
    assert HOOK not in phone.post("/profile/not-now/tournament/", {"next": page}, follow=True).text


def test_a_player_is_asked_at_home_after_three_matches_and_once(phone, host):
    asked = []
    for _ in range(3):
        play(begin(host), WIN)
        asked.append(QUESTION in phone.get("/").text)
    assert asked == [False, False, True]
    assert HOOK not in phone.get(membership.play_computer(host, Setup()).get_absolute_url()).text
    phone.post("/profile/not-now/matches/")
    assert HOOK not in phone.get("/").text


@pytest.mark.parametrize("page", ["//example.org/", "https://example.org/", "/\\example.org", "home"])
def test_an_answer_never_leads_off_the_site(phone, page):
    assert phone.post("/profile/not-now/club/", {"next": page}).url == "/profile/"
