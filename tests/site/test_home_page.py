"""What is waiting for a player, on the home page and the club's, and how an open page follows it."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from games.state.table import Setup
from rooms.clubs.services import claims, clubs, members, tables
from rooms.evenings.models import Evening
from rooms.models import Member, Room
from rooms.services import matches, membership
from tests.daily.attempts import finish
from tests.factories import PlayerFactory
from tests.rooms.presence import arrive
from tests.scripts import Clock
from tests.tables import redeal, say
from tests.tournaments.desk import Desk, soup

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(timezone, "now", (clock := Clock()).read)
    return clock


@pytest.fixture
def club(players):
    club = clubs.found(players[0], "Los del fondo")
    for player in players[1:]:
        members.join(club.pk, player, player.name)
    return club


@pytest.fixture
def ane(host, browser_of):
    return browser_of(host)


def rows(page, name="waiting"):
    return [" ".join(row.get_text(" ").split()) for row in soup(page).select(f"#{name} > li")]


def ask_again(browser, page):
    return browser.get(soup(page).select_one("#poll")["hx-get"], headers=HTMX)


def sit_down(club, player):
    room = tables.open_table(club.pk, player)
    arrive(room.pk, player.pk)
    return room


def test_what_is_waiting_is_listed_most_urgent_first(club, ane, host, partner, rival):
    membership.play_computer(host, Setup())
    claims.ask(club.pk, PlayerFactory(), club.members.get(name="Iker").pk)
    desk = Desk(ane, club_id=club.pk, format="league")
    for name in ("Amama", "Aitona", "Peio", "Miren"):
        members.add_name(club.pk, host.pk, name)
    desk.enter_list("Ane / Jon\nNerea / Iker\nAmama / Aitona\nPeio / Miren")
    desk.do("organise/", "draw")
    Evening.objects.create(club=club, first_day=date(2020, 6, 4), hour=time(21), time_zone="UTC")
    sit_down(club, partner)
    live = membership.open_room(rival, Setup())
    membership.join(live.pk, host)
    matches.start(live.pk, rival.pk)
    arrive(live.pk, rival.pk)

    page = ane.get("/")
    starts = [
        "Nerea Playing",
        "Jon is waiting, 3 more needed Los del fondo Take a seat",
        "You play",
        "Someone is waiting for your approval",
        "Thursday",
        "Your match is waiting",
        "The daily game",
    ]
    assert [row[: len(start)] for row, start in zip(rows(page), starts, strict=True)] == starts
    assert [one.select_one("a")["href"] for one in soup(page).select(".lead")] == [live.get_absolute_url()]


def test_a_friends_table_is_listed_once_and_one_tap_takes_a_seat(club, ane, host, partner, rival):
    room = sit_down(club, partner)
    membership.join(room.pk, rival)
    arrive(room.pk, rival.pk)
    assert ane.post(soup(ane.get("/")).select_one(".lead form")["action"]).url == room.get_absolute_url()
    assert room.members.get(player=host).seat is not None
    [table, _daily] = rows(ane.get("/"))
    assert table == "Jon and Nerea are waiting, 1 more needed Los del fondo Open"


def test_a_locked_table_and_a_former_members_club_are_not_offered(
    club, ane, host, partner, rival, browser_of
):
    room = sit_down(club, partner)
    members.remove(club.pk, host.pk, club.members.get(name="Nerea").pk)
    assert "Jon" not in soup(browser_of(rival).get("/")).select_one("#waiting").text
    room.locked = True
    room.save()
    assert not soup(ane.get("/")).select(".lead")


def test_finished_matches_and_empty_rooms_do_not_pile_up(playing_room, ane, host, partner, rival, clock):
    won = playing_room.match
    Room.objects.update(solo=True)
    won.length = "game"
    won.save()
    say(redeal(won.pk).match_id, "0 no_hay_mus", "0 ordago", "1 quiero")
    for friend in (partner, rival):
        clock.now += timedelta(minutes=1)
        membership.join(membership.open_room(host, Setup()).pk, friend)
    Member.objects.update(joined_at=clock.now)

    def kept():
        return [one.b.text.strip() for one in soup(ane.get("/")).select("#rest [data-test=home-table]")]

    assert kept() == ["You won your last match", "Nerea"]
    clock.now += timedelta(days=2)
    assert kept() == ["Nerea"]
    clock.now += timedelta(days=7)
    assert kept() == []


def test_an_open_page_hears_of_a_friend_and_is_otherwise_left_alone(club, ane, partner, clock):
    clock.set("2020-06-02T12:00:00Z")
    club.members.update(seen_at=None)
    page = ane.get("/")
    assert ask_again(ane, page).status_code == 204
    clock.now += timedelta(minutes=1)
    page = ask_again(ane, page)
    assert [one["id"] for one in soup(page).select("[id]")] == ["poll"]
    sit_down(club, partner)
    assert rows(ask_again(ane, page))[0].startswith("Jon is waiting")


def test_an_open_page_offers_the_new_days_game_at_the_players_midnight(club, ane, host, clock):
    host.time_zone = "Europe/Madrid"
    host.save()
    clock.set("2020-06-01T21:59:58Z")
    finish(host)
    page = ane.get("/")
    assert rows(page) == []
    clock.set("2020-06-01T22:00:01Z")
    assert rows(ask_again(ane, page)) == ["The daily game The same cards for everyone · Streak: 1 day"]


def test_the_clubs_gold_button_is_the_seat_when_a_friend_waits(club, ane, partner):
    def gold():
        return [one["data-test"] for one in soup(ane.get(club.get_absolute_url())).select(".primary")]

    assert gold() == ["open-table"]
    sit_down(club, partner)
    assert gold() == ["sit"]


def test_the_navigation_leads_to_the_club_last_visited(club, ane, host, client, clock):
    other = clubs.found(host, "Los de arriba")
    for visited in (club, other, club):
        clock.now += timedelta(minutes=1)
        ane.get(visited.get_absolute_url())
        assert ane.get("/clubs/mine/").url == visited.get_absolute_url()
    assert client.get("/clubs/mine/").url == "/clubs/"


def test_a_rooms_page_is_called_by_its_club_or_its_people(club, ane, host, partner):
    friends = membership.open_room(partner, Setup())
    membership.join(friends.pk, host)
    rooms = (friends, tables.open_table(club.pk, host))
    assert [soup(ane.get(one.get_absolute_url())).title.text for one in rooms] == [
        "Jon · Mus",
        "Los del fondo · Mus",
    ]
