"""Nothing that a player holds is combined or deleted before it has been named."""

import pytest
from django.utils.html import strip_tags

from accounts import links
from accounts.models import Player
from games.models import Share
from games.state.table import Setup
from mus_site.personal_data.merge import begin_merging
from rooms.clubs.models import Club
from rooms.clubs.services import claims, clubs, members
from rooms.daily.services import attempts as daily
from rooms.services import chat, membership
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import entries, tournaments
from tests.factories import PlayerFactory
from tests.scripts import QUIET, WIN, begin, play, stand_in


def club_of(player, name="Los del fondo"):
    return clubs.found(player, name, "Jon")


def tournament_of(player, name="Fiestas"):
    return tournaments.found(player, name, Plan(), Setup())


def ask_to_join(player, friend):
    club = club_of(friend)
    claims.ask(club.pk, player, members.add_name(club.pk, friend.pk, "Amama").pk)


def say_something(player, friend):
    chat.say(membership.open_room(player, Setup()).pk, player.pk, "Aupa!")


HOLDINGS = {
    "The club “Los del fondo”, as an admin": lambda player, friend: club_of(player),
    "The club “Los del fondo”, as a member": lambda player, friend: members.join(
        club_of(friend).pk, player, "Ane"
    ),
    "A request to join the club “Los del fondo”": ask_to_join,
    "The tournament “Fiestas”, as an organiser": lambda player, friend: tournament_of(player),
    "The tournament “Fiestas”, as a player": lambda player, friend: entries.sign_up(
        tournament_of(friend).pk, player.pk, "Ane"
    ),
    "1 open table": lambda player, friend: membership.open_room(player, Setup()),
    "1 chat message": say_something,
    "1 daily game": lambda player, friend: daily.play(player.pk),
    "1 hand": lambda player, friend: play(begin(player), QUIET),
    "1 match": lambda player, friend: play(stand_in(begin(player, friend), 0), WIN),
    "1 shared link": lambda player, friend: Share.objects.create(
        match_id=begin(friend).match_id, creator=player
    ),
    "Results that are still arriving from another device": lambda player, friend: begin_merging(
        friend, player
    ),
}


@pytest.fixture
def link(host):
    return f"/link/{links.create(host)}/"


@pytest.mark.parametrize("words", HOLDINGS)
def test_a_friends_link_names_what_the_device_holds_and_waits_for_a_choice(words, link, outsider, browser_of):
    HOLDINGS[words](outsider, PlayerFactory())
    browser = browser_of(outsider)
    assert f"<li>{words}</li>" in browser.post(link).text
    assert browser.get("/profile/").context["player"] == outsider


def test_a_device_that_holds_nothing_is_not_asked(link, host, outsider, browser_of):
    browser = browser_of(outsider)
    assert browser.post(link, follow=True).context["player"] == host


@pytest.mark.parametrize("address", [None, "/profile/delete/"])
def test_what_is_named_as_deleted_too_is_what_goes(address, link, outsider, rival, browser_of):
    club_of(outsider, "<b>Alone"), tournament_of(outsider, "Unseen")
    members.join(club_of(outsider, "Shared").pk, rival, "Ane")
    entries.sign_up(tournament_of(outsider, "Entered").pk, rival.pk, "Ane")
    browser = browser_of(outsider)
    warning = browser.get(address or link).text.split('data-test="sole-holdings">')[1].split("</div>")[0]
    assert [name in strip_tags(warning) for name in ("&lt;b&gt;Alone", "Unseen", "Shared", "Entered")] == [
        True,
        True,
        False,
        False,
    ]
    browser.post(address or link, {"choice": "switch"})
    assert (Club.objects.get().name, Tournament.objects.get().name) == ("Shared", "Entered")


CHOSEN = {
    "deck": "french",
    "speed": "fast",
    "sounds": "off",
    "vibration": "off",
    "last_setup": {"level": "hard"},
}


@pytest.mark.parametrize("chooser", [0, 1])
def test_combining_keeps_the_preferences_chosen_on_either_device(chooser, link, host, outsider, browser_of):
    Player.objects.filter(pk=(host, outsider)[chooser].pk).update(**CHOSEN)
    browser_of(outsider).post(link)
    assert Player.objects.values(*CHOSEN).get() == CHOSEN


def test_where_both_chose_the_device_in_hand_keeps_its_choice(link, host, outsider, browser_of):
    Player.objects.filter(pk=host.pk).update(speed="calm")
    Player.objects.filter(pk=outsider.pk).update(speed="fast")
    browser_of(outsider).post(link)
    assert Player.objects.get().speed == "fast"
