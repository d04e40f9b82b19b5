from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.test import Client, RequestFactory
from django.utils import timezone
from limits import RateLimitItemPerMinute

from accounts import links, zones
from accounts.models import Player
from games import store
from games.jobs import runner
from games.models import Match
from games.state.table import Setup
from rooms.common import guest_limit, rates
from rooms.maintenance import retention, scheduler
from rooms.models import Room
from rooms.services import membership
from tests.factories import PlayerFactory
from tests.scripts import CUT, WIN, begin, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def tidy_on_day(monkeypatch):
    start = timezone.now()
    monkeypatch.setattr(retention, "BATCH", 2)

    def tidy(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        scheduler.close_idle_rooms()
        runner.finish(retention.enqueue_cleanup())
        return [model.objects.count() for model in (Player, Session, Room, Match)]

    return tidy


def test_visitors_who_never_played_go_with_their_sessions_after_a_month_away(tidy_on_day):
    stays, *_ = browsers = [Client() for _ in range(5)]
    for browser in browsers:
        browser.post("/preferences/", {"deck": "french"})
    zones.move_to(Player.objects.latest("pk"), "Europe/Madrid")
    assert tidy_on_day(29) == [5, 5, 0, 0]
    stays.get("/")
    assert tidy_on_day(31) == [1, 1, 0, 0]
    assert 'data-deck="french"' in stays.get("/").text


def test_an_empty_room_and_a_match_without_a_call_go_once_they_have_been_closed_a_month(
    tidy_on_day, room, rival
):
    membership.play_computer(rival, Setup())
    assert tidy_on_day(89) == [2, 0, 2, 1]
    assert tidy_on_day(91) == [1, 0, 2, 1]
    assert tidy_on_day(122) == [0, 0, 0, 0]


def test_any_play_is_kept(tidy_on_day, host, rival, browser_of):
    play(begin(host), WIN), browser_of(host)
    room = membership.play_computer(rival, Setup())
    room.refresh_from_db()
    play(store.load(room.match_id), CUT)
    tidy_on_day(91)
    assert tidy_on_day(390) == [2, 1, 1, 2]


def test_whatever_else_points_to_a_player_keeps_them(tidy_on_day):
    LogEntry.objects.create(user=PlayerFactory(), action_flag=CHANGE)
    PlayerFactory().groups.add(Group.objects.create())
    PlayerFactory(is_staff=True)
    links.create(PlayerFactory())
    assert (tidy_on_day(399)[0], tidy_on_day(401)[0]) == (4, 3)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/preferences/", {"deck": "french"}),
        ("/profile/", {"name": "Ane", "face": 1}),
        ("/profile/link/", {}),
        ("/setup/", {}),
        ("/rooms/", {}),
    ],
)
def test_one_address_can_make_only_so_many_visitors(monkeypatch, path, fields):
    monkeypatch.setattr(guest_limit, "NEW_VISITORS", RateLimitItemPerMinute(1, 10))
    first = Client()
    first.post(path, fields)
    for headers in ({}, {"HX-Request": "true"}):
        refused = Client().post(path, fields, headers=headers)
        assert (refused.status_code, "too fast" in refused.text) == (429, True)
    assert (first.post(path, fields).status_code < 400, Player.objects.count()) == (True, 1)


def test_an_ipv6_network_counts_as_one_address():
    addresses = ("2001:db8::1", "2001:db8::2:1", "2001:db8:0:1::1", "::ffff:192.0.2.1", "fe80::1%eth0")
    assert [rates.address_of(RequestFactory().get("/", REMOTE_ADDR=one)) for one in addresses] == [
        "2001:db8::/64",
        "2001:db8::/64",
        "2001:db8:0:1::/64",
        "192.0.2.1",
        "fe80::/64",
    ]
