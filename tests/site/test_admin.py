import pytest

from accounts.models import Player
from games.models import Match
from games.state.table import Setup
from rooms.services import chat, membership

ROOMS = "/admin/rooms/room/"


@pytest.fixture
def operator(db, browser_of):
    return browser_of(Player.objects.create(username="operator", is_staff=True, is_superuser=True))


def test_an_operator_finds_a_room_by_its_code_its_link_or_a_players_name(operator, full_room, outsider):
    membership.open_room(outsider, Setup())
    for words in (full_room.code.lower(), f"https://mus.example.org/r/{full_room.code}/", "nere"):
        assert list(operator.get(ROOMS, {"q": words}).context["cl"].result_list) == [full_room]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Álvaro", "alvaro"),
        ("Álvaro", "álv"),
        ("Alvaro", "ÁLVARO"),
        ("Iñaki Pérez", "inaki  pe"),
        ("Ñu", "N\u0303U"),
    ],
)
def test_the_search_for_a_name_ignores_case_and_accents(operator, room, outsider, name, words):
    Player.objects.filter(pk=outsider.pk).update(name=name)
    theirs = membership.open_room(outsider, Setup())
    assert list(operator.get(ROOMS, {"q": words}).context["cl"].result_list) == [theirs]


def test_closing_a_room_abandons_its_match_and_shuts_its_door(operator, playing_room, host, browser_of):
    chat.say(playing_room.pk, host.pk, "a private word", "")
    page = operator.get(f"{ROOMS}{playing_room.pk}/change/").text
    assert ("Ane, Jon" in page, "private word" in page, "data-card" in page) == (True, False, False)

    operator.post(ROOMS, {"action": "close", "_selected_action": playing_room.pk})
    assert browser_of(host).get(playing_room.get_absolute_url()).status_code == 410
    assert Match.objects.get().closed


def test_a_player_cannot_close_a_room_there(room, host, browser_of):
    response = browser_of(host).post(ROOMS, {"action": "close", "_selected_action": room.pk})
    room.refresh_from_db()
    assert (response.url.startswith("/admin/login/"), room.closed) == (True, False)
