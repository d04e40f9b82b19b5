from datetime import timedelta

import pytest
from django.utils import timezone
from limits import RateLimitItemPerMinute

from accounts.models import Player
from games import store
from games.models import Match
from rooms import limits
from rooms.maintenance import scheduler
from rooms.models import Member, Room
from rooms.services import chat, lobby, membership
from rooms.state import snapshot
from tests.factories import PlayerFactory
from tests.tables import redeal, say

pytestmark = pytest.mark.django_db
MARKUP = "\"><b>Ñ</b>&'😀"


def test_looking_creates_nothing(client, room):
    for path in ("/", room.get_absolute_url(), f"/join/?code={room.code}"):
        assert client.get(path, follow=True).status_code == 200
    assert (Player.objects.count(), Member.objects.count(), "mus_player" in client.cookies) == (1, 1, False)


def test_one_click_makes_a_guest_and_starts_the_default_match(client):
    page = client.post("/play/", follow=True).text
    match = Match.objects.get()

    assert (match.level, match.reyes, match.target, match.length, match.senas) == (
        "normal",
        8,
        40,
        "vaca",
        True,
    )
    assert page.count("data-card=") == 4
    assert client.cookies["mus_player"]["httponly"]


def test_choices_are_remembered(client):
    client.post("/play/", {"level": "hard", "reyes": "4", "senas": "False"})
    initial = client.get("/").context["form"].initial
    assert (initial["level"], initial["reyes"], initial["senas"], initial["target"]) == ("hard", 4, False, 40)


def test_impossible_choices_are_named(client):
    response = client.post("/play/", {"target": "41"})
    assert (response.status_code, "Piedras to win" in response.text, Player.objects.count()) == (400, True, 0)


def test_a_double_tap_on_play_deals_once(client):
    assert client.post("/play/").url == client.post("/play/").url
    assert Match.objects.count() == 1


def test_an_unfinished_match_is_offered_and_a_new_one_abandons_it(client):
    client.post("/play/")
    first = say(redeal(Match.objects.get().pk).match_id, "0 mus")
    assert 'data-test="resume"' in client.get("/").text

    assert 'data-test="confirm"' in client.post("/play/").text
    assert not store.load(first.match_id).closed

    client.post("/play/", {"give_up": first.match_id})
    assert (store.load(first.match_id).closed, Match.objects.count()) == (True, 2)


def test_a_finished_match_offers_a_rematch(playing_room, host, browser_of):
    Room.objects.update(solo=True)
    Match.objects.update(length="game")
    say(redeal(playing_room.match_id).match_id, "0 no_hay_mus", "0 ordago", "1 quiero")
    page = browser_of(host).get("/").text
    assert ('data-test="rematch"' in page, "You won your last match" in page) == (True, True)


def test_nobody_else_can_open_a_table_against_the_computer(client, outsider, browser_of):
    url = client.post("/play/").url
    assert (
        browser_of(outsider).get(url).status_code
        == browser_of(outsider).post(f"{url}join/").status_code
        == 403
    )


def test_a_tap_seats_a_visitor_opposite_the_host(client, room):
    response = client.post(f"{room.get_absolute_url()}join/", {"name": "  Mikel \n"}, follow=True)
    assert snapshot.load(room.pk).at(2).person.name == "Mikel"
    assert 'data-test="join"' not in response.text


def test_a_code_in_lower_case_leads_to_the_room(client, room):
    assert client.get(f"/r/{room.code.lower()}/").url == room.get_absolute_url()


def test_unknown_closed_locked_and_full_rooms_each_say_so(client, full_room, host):
    url = full_room.get_absolute_url()
    assert "No room has that code" in client.get("/join/?code=000000").text
    assert "This table is full" in client.get(url).text
    lobby.lock(full_room.pk, host.pk, True)
    assert "locked this room" in client.get(url).text
    assert client.post(f"{url}join/").status_code == 400
    membership.close(full_room)
    assert (client.get(url).status_code, "has closed" in client.get(url).text) == (410, True)


def test_a_room_holds_only_so_many(client, full_room, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 4)
    assert "This room is full" in client.post(f"{full_room.get_absolute_url()}join/").text


def test_a_long_name_is_refused_and_kept_in_the_field(client, room):
    response = client.post(f"{room.get_absolute_url()}join/", {"name": "x" * 25})
    assert ("up to 24 characters" in response.text, "x" * 25 in response.text, Player.objects.count()) == (
        True,
        True,
        1,
    )


def test_markup_in_a_name_stays_text_on_every_page(client, playing_room, host, rival, browser_of):
    lobby.rename(host.pk, MARKUP)
    url = playing_room.get_absolute_url()
    for page in (client.get(url).text, browser_of(rival).get(url).text, browser_of(rival).get("/").text):
        assert "<b>Ñ" not in page
        assert "&quot;&gt;&lt;b&gt;Ñ&lt;/b&gt;&amp;&#x27;😀" in page


def test_the_link_has_a_preview_and_the_lobby_has_ways_to_share_it(client, room, host, browser_of):
    preview, own = (
        client.get(room.get_absolute_url()).text,
        browser_of(host).get(room.get_absolute_url()).text,
    )

    assert '<meta property="og:title" content="Ane invites you to play Mus">' in preview
    assert "http://testserver/static/img/preview.png" in preview
    assert f"http%3A%2F%2Ftestserver%2Fr%2F{room.code}%2F" in own


def test_a_removed_player_is_told_and_cannot_come_back(full_room, host, rival, browser_of):
    membership.remove(full_room.pk, host.pk, rival.pk)
    url = full_room.get_absolute_url()
    for response in (browser_of(rival).get(url), browser_of(rival).post(f"{url}join/")):
        assert (response.status_code, "removed you" in response.text) == (403, True)


def test_guessing_codes_is_limited_but_members_still_get_in(client, room, host, browser_of, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", RateLimitItemPerMinute(3, 10))
    assert [client.get("/r/000000/").status_code for _ in range(4)] == [404, 404, 404, 429]
    assert client.get(room.get_absolute_url()).status_code == 429
    assert browser_of(host).get(room.get_absolute_url()).status_code == 200


def test_opening_rooms_is_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ROOMS", RateLimitItemPerMinute(2, 10))
    assert [client.post("/rooms/").status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.parametrize(("idle_days", "status"), [(89, 200), (91, 410)])
def test_a_room_expires_after_90_idle_days_and_its_matches_stay(
    client, playing_room, host, idle_days, status
):
    chat.say(playing_room.pk, host.pk, "Kaixo")
    membership.join(playing_room.pk, PlayerFactory(), watch=True)
    Room.objects.update(active_at=timezone.now() - timedelta(days=idle_days))
    scheduler.close_idle_rooms()

    assert client.get(playing_room.get_absolute_url()).status_code == status
    assert playing_room.messages.exists() is playing_room.members.exists() is (status == 200)
    assert Match.objects.get().closed is (status == 410)
