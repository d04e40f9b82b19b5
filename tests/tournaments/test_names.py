"""Shared first names, long names and teams, wherever a name goes."""

import json
from urllib.parse import unquote, urlencode

import pytest
from django.test import Client

from rooms.tournaments.models import Entrant
from tests.tournaments.desk import problem, soup, words

pytestmark = pytest.mark.django_db

LONG = "María del Carmen Olano Fernández de Larrinoa"


@pytest.fixture
def desk(desk_for):
    desk = desk_for(pairs=0)
    desk.enter_list(f"Paco y Luis\nLuis y {LONG}\nLos Pitos")
    desk.do("organise/", "draw")
    return desk


def pair_of(name):
    return Entrant.objects.get(name=name).pair_id


def between(desk, *names):
    return next(one for one in desk.open if {one.a, one.b} == set(map(pair_of, names)))


@pytest.mark.parametrize("page", ["", "tv/", "pairs/", "matches/", "standings.csv", "results.csv"])
def test_every_page_has_the_names_whole(desk, page):
    text = desk.get(page).text
    assert all(name in text for name in ("Paco and Luis", f"Luis and {LONG}", "Los Pitos"))
    assert "Los Pitos 1" not in text


def test_each_namesake_acts_for_their_own_pair(desk):
    fixture = between(desk, "Paco", LONG)
    one, other = desk.sit(pair_of("Paco"), 1), desk.sit(pair_of(LONG), 0)
    desk.send(fixture, 3, 1, one)
    desk.send(fixture, 3, 1, other)
    assert desk.fixture(fixture).result.games_b == 1


def test_a_substitute_may_share_a_name_but_not_make_the_same_pair(desk):
    page, going = f"pairs/{pair_of(LONG)}/", Entrant.objects.get(name=LONG).pk
    assert "Paco and Luis are already entered" in problem(
        desk.post(page, "substitute", entrant=going, name="paco")
    )
    desk.do(page, "substitute", entrant=going, name="Luis")
    assert "Luis and Luis" in words(desk.get("pairs/"))


def test_a_long_name_lends_a_profile_the_words_that_fit(desk):
    desk.sit(pair_of(LONG), 1)
    assert Entrant.objects.get(name=LONG).player.name == "María del Carmen Olano"


def test_the_scorekeeper_takes_whole_names_and_brings_the_score_back_the_right_way_round(desk):
    fixture = between(desk, "Paco", LONG)
    match = json.loads(unquote(desk.do(f"matches/{fixture.id}/", "keep-score").url.partition("#")[2]))
    assert match["names"] == [desk.name(fixture.a), desk.name(fixture.b)]
    desk.do("settings/", "replace-public-link", code=desk.tournament.code)
    offer = {"name_a": match["names"][1], "name_b": match["names"][0], "games_a": 3, "games_b": 1}
    back = desk.browser.get("/clubs/send/?" + urlencode(offer | {"fixture": match["fixture"]}))
    assert f"matches/{fixture.id}/?games_a=1&games_b=3" in back.url


def test_a_teams_players_give_their_names_at_its_link_and_it_keeps_its_own(desk):
    first = Entrant.objects.get(name="Los Pitos 1")
    link, ane, jon = first.get_absolute_url(), Client(), Client()
    [button] = soup(ane.get(link)).select("[data-test=take-name]")
    ane.post(link, {"entrant": button["value"], "name": "Ane"})
    jon.post(link, {"entrant": button["value"], "name": ""})
    assert [(one.name, one.player.name) for one in desk.entrants(first.pair_id)] == [
        ("Ane", "Ane"),
        ("Los Pitos 2", ""),
    ]
    page = f"pairs/{first.pair_id}/"
    desk.do(page, "rename-team", name="Los Reyes")
    assert desk.name(first.pair_id) == "Ane and Los Reyes 2"
    assert "Los Pitos was corrected to Los Reyes" in desk.log[-1]
    fixture = between(desk, "Ane", "Paco")
    desk.win(fixture)
    desk.do(page, "substitute", entrant=first.pk, name="Maite")
    assert desk.get("results.csv").text.count("Los Reyes") == 2
    assert "Ane" not in desk.get("results.csv").text
