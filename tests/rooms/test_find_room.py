"""The code field, and links that arrive with something stuck to them."""

from urllib.parse import quote

import pytest
from django.test import Client
from limits import RateLimitItemPerMinute

from accounts import links
from games.models import Share
from games.state.table import Setup
from rooms import limits
from rooms.common import codes
from rooms.models import Room
from rooms.pages import find_room
from rooms.services import membership
from tests.factories import PlayerFactory
from tests.scripts import WIN, begin, play

pytestmark = pytest.mark.django_db
HURRY = "codigo: eew tae que hay prisa"
ENDINGS = [
    "",
    "/",
    "/,",
    "/)",
    ".",
    "./",
    "/).",
    "//",
    "/…",
    "/»",
    "/*",
    "/_",
    "/%20ven",
    ",ven",
    "/%E2%80%8B",
]


def room_called(code, **columns):
    Room.objects.filter(pk=membership.open_room(PlayerFactory(), Setup()).pk).update(code=code, **columns)


def enter(client, text):
    return client.post("/join/", {"code": text})


@pytest.fixture
def private_link(host):
    return f"/link/{links.create(host)}/"


@pytest.fixture
def shared_link(host):
    return Share.objects.create(match_id=play(begin(host), WIN).match_id, creator=host).get_absolute_url()


@pytest.fixture
def _three_guesses(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", RateLimitItemPerMinute(3, 10))


def test_a_link_opens_whatever_is_stuck_to_its_end(client, room, private_link, shared_link):
    for address in (room.get_absolute_url(), private_link, shared_link, f"{shared_link}1/"):
        for ending in ENDINGS:
            page = client.get(address.removesuffix("/") + ending, follow=True)
            assert (page.status_code, page.request["PATH_INFO"]) == (200, address), ending


def test_a_mended_link_ignores_case_and_keeps_its_query(client, room):
    assert client.get(f"/R/{room.code.lower()}.?from=chat").url == f"/r/{room.code}/?from=chat"


@pytest.mark.parametrize("page", ["/", "/rules/", "/eu/", "/fr/odds/", "/stats/"])
@pytest.mark.parametrize("ending", [",", ").", "»", "_"])
def test_any_page_opens_with_punctuation_after_it(client, page, ending):
    for address in (page, page.removesuffix("/") or "/"):
        assert client.get(address + ending).url == page


@pytest.mark.parametrize("address", ["/nowhere/,", "/%2Felsewhere.example/,", "/%5Celsewhere.example,"])
def test_punctuation_after_no_page_leads_nowhere(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("ending", ["X/", "/elsewhere/"])
def test_another_address_is_not_taken_for_the_link(client, room, ending):
    assert client.get(f"/r/{room.code}{ending}", follow=True).status_code == 404


@pytest.mark.usefixtures("_three_guesses")
def test_a_mended_link_is_one_guess(client, room):
    assert [client.get("/r/000000/,", follow=True).status_code for _ in range(4)] == [404, 404, 404, 429]
    assert client.get(f"/r/{room.code}.", follow=True).status_code == 429


@pytest.mark.parametrize("code", ["EEWTAE", "TAEQUE", "QUEHAY"])
def test_the_reading_that_is_an_open_room_wins(client, code):
    for other in ("EEWTAE", "TAEQUE", "QUEHAY"):
        room_called(other, closed=other != code)
    assert enter(client, HURRY).url == client.get("/join/", {"code": HURRY}).url == f"/r/{code}/"


def test_two_open_rooms_are_both_named_and_the_text_is_kept(client):
    room_called("EEWTAE")
    room_called("QUEHAY")
    page = enter(client, HURRY)
    assert (page.status_code, "EEWTAE, QUEHAY" in page.text, f'value="{HURRY}"' in page.text) == (
        400,
        True,
        True,
    )


def test_a_table_against_the_computer_is_no_second_room(client):
    room_called("EEWTAE", solo=True)
    room_called("QUEHAY")
    assert enter(client, HURRY).url == "/r/QUEHAY/"


def test_a_closed_room_is_told_from_no_room_and_from_no_code(client):
    room_called("TAEQUE", closed=True)
    assert [enter(client, text).status_code for text in (HURRY, "que hay prisa", "hola")] == [410, 404, 400]


@pytest.mark.usefixtures("_three_guesses")
def test_each_wrong_reading_is_a_guess_even_beside_a_right_one(client):
    room_called("EEWTAE")
    assert enter(client, HURRY).status_code == 302
    assert [enter(client, "000000").status_code for _ in range(2)] == [404, 429]


@pytest.mark.usefixtures("_three_guesses")
def test_one_text_cannot_guess_past_the_limit(client):
    room_called("EEWTAE")
    assert enter(client, "/r/000001/ /r/000002/ /r/000003/ /r/EEWTAE/").status_code == 429


def test_a_long_text_costs_only_so_many_lookups(client, django_assert_max_num_queries):
    one_for_all_clubs = 1
    with django_assert_max_num_queries(codes.CANDIDATES + one_for_all_clubs):
        assert enter(client, " ".join(f"AAAAA{last}" for last in codes.ALPHABET)).status_code == 404


def test_an_old_code_works_whatever_it_spells(client):
    room_called("PUTAXH")
    assert client.get(enter(client, "putaxh").url).status_code == 200


@pytest.mark.parametrize(
    "paste",
    [
        "https://mus.example{}",
        " mus.example{}\n",
        "My link (the one for K7MX4P): <https://mus.example{}>, keep it.",
        "\u200e_https://mus.example{}_",
        "https://elsewhere.example{}?next=https://elsewhere.example/",
        "//elsewhere.example{}",
    ],
)
def test_the_field_takes_a_private_link_or_a_replay_and_stays_on_this_host(
    client, private_link, shared_link, paste
):
    for address in (private_link, shared_link, f"{shared_link}1/"):
        for written in (address, address.removesuffix("/"), quote(address, safe="")):
            page = client.post("/join/", {"code": paste.format(written)}, follow=True)
            landing = "/link/" if address == private_link else address
            assert (page.status_code, page.redirect_chain[0][0].partition("?")[0]) == (200, landing)


def test_a_pasted_replay_keeps_its_step(client, shared_link):
    address = f"{shared_link}1/?at=3&seat=1"
    assert enter(client, f"Look (https://mus.example{address}).").url == address


def test_a_pasted_private_link_only_asks_and_half_of_one_says_so(client, private_link):
    page = client.post("/join/", {"code": private_link}, follow=True)
    assert ("Play here as this player?" in page.text, "mus_player" in client.cookies) == (True, False)
    assert "part of it is missing" in client.post("/join/", {"code": private_link[:-8]}, follow=True).text


def test_a_pasted_private_link_asks_what_to_do_with_this_devices_results(
    private_link, host, outsider, browser_of
):
    play(begin(outsider), WIN)
    phone, form = browser_of(outsider), {"code": private_link, "confirmed": ""}
    assert "Combine the two" in phone.post("/link/", form).text
    assert phone.post("/link/", form | {"choice": "combine"}, follow=True).context["player"] == host


def test_another_site_can_post_a_code_but_cannot_sign_anybody_in(room, private_link):
    stranger = Client(enforce_csrf_checks=True)
    assert enter(stranger, room.code).url == room.get_absolute_url()
    assert stranger.post("/join/", {"code": private_link, "confirmed": ""}, follow=True).status_code == 403


def test_the_page_for_a_pasted_link_leads_home_without_one(client):
    assert client.get("/link/").url == client.post("/link/", {"code": "hola"}).url == "/"


def test_a_private_link_in_a_query_string_still_opens(client, private_link):
    assert client.get("/join/", {"code": private_link}).url == private_link


def test_the_view_is_still_where_it_was_released(rf, room, host):
    request = rf.get("/join/", {"code": room.code})
    request.user = host
    assert find_room.find(request).url == room.get_absolute_url()
