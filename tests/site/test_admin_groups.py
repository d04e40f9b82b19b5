"""The operator's first page, and what they can do for a club or a tournament."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from mus_site.operating.admin import download
from rooms.clubs.models import Club
from rooms.clubs.services import clubs, members
from rooms.tournaments.models import Tournament
from tests.tournaments.desk import Desk, words

CLUBS, TOURNAMENTS = "/admin/clubs/club/", "/admin/tournaments/tournament/"


@pytest.fixture
def operator(db, browser_of):
    return browser_of(Player.objects.create(username="operator", is_staff=True, is_superuser=True))


@pytest.fixture
def club(host, partner, outsider):
    clubs.found(outsider, "Otra")
    club = clubs.found(host, "Peña <b>Álamo</b>")
    members.join(club.pk, partner, "Íñigo")
    members.add_name(club.pk, host.pk, "Amama")
    return club


@pytest.fixture
def desk(host, outsider, browser_of):
    Desk(browser_of(outsider), "Otro", format="league")
    desk = Desk(browser_of(host), format="league")
    desk.paste(3)
    return desk


def found(operator, page, typed):
    return list(operator.get(page, {"q": typed}).context["cl"].result_list)


def press(operator, page, row, do, **fields):
    return operator.post(f"{page}{row.pk}/change/", {"do": do, **fields}, follow=True)


def test_the_first_page_counts_today_and_yesterday(operator, playing_room, club):
    Club.objects.filter(pk=club.pk).update(created_at=timezone.now() - timedelta(days=1))
    figures = words(operator.get("/admin/"), "[data-test=figures]")
    for row in ("People dealt into a match 4 0", "Matches started 1 0", "finished 0 0", "New clubs 1 1"):
        assert row in figures


def test_a_club_is_found_by_its_name_a_members_and_any_link_that_it_has_had(operator, club, host):
    clubs.replace_link(club.pk, host.pk, club.code)
    links = (f"https://mus.test{one.get_absolute_url()}" for one in (club, Club.objects.get(pk=club.pk)))
    for typed in ("alamo", "inigo", *links):
        assert found(operator, CLUBS, typed) == [club], typed
    assert "<b>Álamo" not in operator.get(f"{CLUBS}{club.pk}/change/").text


def test_naming_an_admin_is_written_once_in_the_clubs_record(operator, club, partner, browser_of):
    inigo, amama = (club.members.get(name=name) for name in ("Íñigo", "Amama"))
    for member in (inigo.pk, inigo.pk, amama.pk, Club.objects.get(name="Otra").members.get().pk, "x"):
        page = press(operator, CLUBS, club, "appoint", member=member)
    assert words(page, ".messagelist") == "That is no longer in this club."
    assert set(club.members.filter(admin=True).values_list("name", flat=True)) == {"Ane", "Íñigo"}
    record = words(browser_of(partner).get(club.get_absolute_url()), "[data-test=access-record]")
    assert record.count("Whoever runs this site made") == 1


def test_a_club_that_the_operator_closed_is_opened_only_by_the_operator(operator, club, host, browser_of):
    press(operator, CLUBS, club, "close")
    refused = browser_of(host).post(reverse("close-club", args=[club.code]), {"reopen": ""})
    assert (refused.status_code, "only they can open it again" in refused.text) == (403, True)
    assert "reopen-club" not in browser_of(host).get(f"{club.get_absolute_url()}settings/").text
    assert Club.objects.get(pk=club.pk).closed
    press(operator, CLUBS, club, "reopen")
    assert not Club.objects.get(pk=club.pk).closed
    clubs.set_closed(club.pk, host.pk, True)


def test_the_pages_are_wholly_in_english(operator):
    assert "Select club to view" in operator.get(CLUBS, headers={"Accept-Language": "es"}).text


def test_a_closed_club_still_leads_to_its_tournament(operator, club, desk, host, browser_of):
    Tournament.objects.update(club=club)
    press(operator, CLUBS, club, "close")
    page = browser_of(host).get(club.get_absolute_url()).text
    assert (desk.url in page, "Run a tournament" in page) == (True, False)


def test_a_tournament_is_found_by_its_name_its_link_or_a_player(operator, desk):
    tournament = desk.tournament
    for typed in ("san fermin", f"https://mus.test{desk.url}", tournament.entrants.first().name):
        assert found(operator, TOURNAMENTS, typed) == [tournament], typed
    assert "not drawn" in operator.get(f"{TOURNAMENTS}{tournament.pk}/change/").text


def test_a_new_organisers_link_takes_the_role_from_the_old_one(operator, desk, partner, browser_of):
    old = desk.tournament.organisers.get().get_absolute_url()
    link = words(
        press(operator, TOURNAMENTS, desk.tournament, "appoint", after=0), "[data-test=organiser-link]"
    )
    assert "it still works" in press(operator, TOURNAMENTS, desk.tournament, "appoint", after=0).text
    assert 'name="after" value="1"' in operator.get(f"{TOURNAMENTS}{desk.tournament.pk}/change/").text
    assert Client().get(f"{desk.url}log/").text.count("replaced the organiser’s link") == 1
    heir = browser_of(partner)
    heir.post(link)
    assert [one.get(f"{desk.url}organise/").status_code for one in (heir, desk.browser)] == [200, 403]
    assert Client().get(old).status_code == 404


def test_a_tournament_is_deleted_only_with_the_box_ticked(operator, desk):
    desk.do("organise/", "draw")
    tournament = desk.tournament
    assert "Nothing was deleted" in press(operator, TOURNAMENTS, tournament, "delete").text
    assert "has been deleted" in press(operator, TOURNAMENTS, tournament, "delete", sure="on").text
    assert [one.name for one in Tournament.objects.all()] == ["Otro"]


def test_neither_a_player_nor_staff_who_may_only_look_can_do_any_of_it(club, host, browser_of):
    clerk = Player.objects.create(username="clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_club"))
    for path, fields in ((f"{CLUBS}{club.pk}/change/", {"do": "close"}), ("/admin/backup/", {})):
        assert browser_of(clerk).post(path, fields).status_code == 403
        assert browser_of(host).post(path, fields).url.startswith("/admin/login/")
    assert browser_of(host).get("/admin/checks/").url.startswith("/admin/login/")
    assert not Club.objects.get(pk=club.pk).closed


def test_a_back_up_too_large_to_send_is_explained_and_leaves_nothing(operator, monkeypatch, settings):
    monkeypatch.setattr(download.runner.worker, "run", lambda work, target: target.write_text("saved"))
    monkeypatch.setattr(download, "LARGEST", 4)
    assert "too large to send from here" in operator.post("/admin/backup/", follow=True).text
    assert list(settings.DATA_DIR.glob("download-*")) == []
