"""What a newer release stored is refused in words, and is left as it is."""

import json

import pytest
from asgiref.sync import sync_to_async
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from accounts.models import Player
from games.models import Hand, Match
from games.state.table import Setup
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.common.refusals import NEWER_VERSION
from rooms.maintenance import scheduler
from rooms.models import IDLE_LIFETIME, Room
from rooms.services import membership
from rooms.sockets.live import NOT_ALLOWED
from rooms.state import snapshot

IN_WORDS = escape(str(NEWER_VERSION))


def unknown_format():
    Hand.objects.update(format=3)


def unknown_house_rule():
    for row in Hand.objects.all():
        Hand.objects.filter(pk=row.pk).update(format=2, record=row.record | {"house_rules": ["perete"]})


def unknown_terms():
    Match.objects.update(terms={"jokers": 2})


def unknown_setup():
    Room.objects.update(setup={"rules": {"house_rules": ["perete"]}})


def unknown_level():
    Match.objects.update(level="expert")


def unknown_option():
    Room.objects.update(setup={"rules": {"jokers": 2}})


def unknown_choice():
    Room.objects.update(setup={"handicap": 5})


OF_A_MATCH = [unknown_format, unknown_house_rule, unknown_terms, unknown_level]
OF_A_ROOM = [*OF_A_MATCH, unknown_setup, unknown_option, unknown_choice]


@pytest.mark.parametrize("spoil", OF_A_ROOM)
def test_the_table_says_why_it_does_not_open_and_the_home_page_still_does(host, browser_of, spoil):
    room, browser = membership.play_computer(host, Setup()), browser_of(host)
    spoil()
    page = browser.get(room.get_absolute_url())
    assert (page.status_code, IN_WORDS in page.text) == (409, True)
    home = browser.get("/").text
    assert ("Made by a newer version" in home, 'data-test="rematch"' in home) == (True, False)


@pytest.mark.parametrize("spoil", OF_A_MATCH)
def test_replays_and_reviews_say_so_too(finished, host, browser_of, spoil):
    match_id = finished.now.table.match_id
    spoil()
    for address in (reverse("review", args=[match_id]), reverse("replay", args=[match_id, 1])):
        page = browser_of(host).get(address)
        assert (page.status_code, IN_WORDS in page.text) == (409, True)


def test_remembered_choices_that_this_version_lacks_give_way_to_the_defaults(host, browser_of):
    host.last_setup = {"rules": {"house_rules": ["perete"]}}
    host.save()
    assert "8 reyes" in browser_of(host).get("/").text


@pytest.mark.parametrize("spoil", OF_A_MATCH)
def test_an_idle_room_closes_with_the_others_and_its_match_is_left_alone(host, rival, spoil):
    membership.play_computer(host, Setup())
    spoil()
    stored = Match.objects.values().get()
    membership.play_computer(rival, Setup())
    Room.objects.update(active_at=timezone.now() - IDLE_LIFETIME)

    assert scheduler.close_idle_rooms() == Room.objects.filter(closed=True).count() == 2
    assert Match.objects.values().get(closed=False) == stored


@pytest.mark.parametrize("spoil", [unknown_format, unknown_setup])
@pytest.mark.parametrize("button", ["play-computer", "lesson"])
def test_its_player_gets_another_table_against_the_computer(host, browser_of, spoil, button):
    browser = browser_of(host)
    waiting = browser.post(reverse(button)).url
    spoil()
    fresh = browser.post(reverse(button), follow=True)
    assert (fresh.status_code, browser.get(waiting).status_code) == (200, 409)
    browser.post(reverse(button))
    assert (Room.objects.open().count(), Match.objects.filter(ended_at=None).count()) == (2, 2)


def seated_after_an_update(room):
    Match.objects.update(terms={})
    return [one.id for one in snapshot.load(room.pk).table.people.values()]


def test_a_player_can_be_deleted_and_the_others_keep_their_table(playing_room, players):
    host, *others = players
    own = membership.play_computer(host, Setup())
    unknown_terms()
    erase(host)
    assert set(Player.objects.all()) == set(others)
    assert Room.objects.get(closed=True) == own
    assert seated_after_an_update(playing_room) == [one.pk for one in others]


def test_a_merge_moves_the_seat(playing_room, players, outsider):
    host, *others = players
    unknown_terms()
    merge(host, outsider)
    assert seated_after_an_update(playing_room) == [one.pk for one in (outsider, *others)]
    assert snapshot.load(playing_room.pk).host_id == outsider.pk


def test_two_of_its_players_can_be_merged(playing_room, players):
    host, *others = players
    unknown_terms()
    merge(host, others[0])
    assert seated_after_an_update(playing_room) == [one.pk for one in others]
    assert playing_room.members.count() == 3


def test_the_export_has_all_that_can_be_read(finished, host):
    membership.play_computer(host, Setup())
    unknown_terms()
    data = json.loads(export_of(host))
    [match] = data["matches"]
    assert (match["setup"], match["outcome"], len(match["hands"])) == (None, "won", 1)
    assert (data["unfinished_matches"], len(data["seats"])) == ([], 2)


async def test_open_pages_reload_to_be_told_when_a_newer_process_changes_their_room(
    connect, full_room, host, rival
):
    hosts, rivals = await connect(full_room, host), await connect(full_room, rival)
    await sync_to_async(unknown_setup)()
    await hosts.send(type="start")
    await hosts.until(lambda: hosts.close_code == NOT_ALLOWED)
    await rivals.send(type="refresh")
    await rivals.until(lambda: rivals.close_code == NOT_ALLOWED)
