import csv
from urllib.parse import unquote

import pytest
from django.test import Client

from rooms.tournaments.models import Tournament
from rooms.tournaments.personal_data import PART
from tests.tournaments.desk import problem, soup, words
from tests.tournaments.four import Four

pytestmark = pytest.mark.django_db


def shared(desk):
    page = soup(desk.get("rounds/1/"))
    return page.select_one("[data-test=round-message]").text, page.select_one("[data-test=share-round]")[
        "href"
    ]


def standings(desk):
    return list(csv.DictReader(desk.get("standings.csv").content.decode("utf-8-sig").splitlines()))


def test_the_rounds_message_has_a_pair_whose_rivals_withdrew(desk):
    fixture = desk.open[0]
    desk.agree(f"pairs/{fixture.a}/", "withdraw")
    message, address = shared(desk)
    assert f"{desk.name(fixture.b)}: no match, since {desk.name(fixture.a)} withdrew" in message
    assert unquote(address).endswith(message)


@pytest.mark.parametrize(("by_rounds", "numbered"), [(False, 2), (True, 4)])
def test_the_message_and_the_sheet_name_only_tables_that_are_settled(desk_for, by_rounds, numbered):
    desk = desk_for("knockout", 8, drawn=False)
    Tournament.objects.update(table_count=2, by_rounds=by_rounds)
    desk.do("organise/", "draw")
    for text in shared(desk)[0], words(desk.get("rounds/1/print/")):
        assert text.count("Table 1") + text.count("Table 2") == text.count("Table ") == numbered
        assert ("as they become free" in text) is not by_rounds


def test_a_long_round_is_shared_as_its_link_and_copied_whole(desk_for):
    desk = desk_for("knockout", 128)
    message, address = shared(desk)
    assert all(f"A{number} and B{number}" in message for number in range(1, 129))
    assert len(address) < 300
    assert unquote(address).endswith(f"{desk.url}rounds/1/")


def test_the_standings_of_finished_groups_have_the_champions_and_every_final_place(desk_for):
    desk = desk_for("groups", 8)
    assert {row["Final place"] for row in standings(desk)} == {""}
    desk.finish()
    rows = sorted(standings(desk), key=lambda row: row["Final place"])
    assert [row["Final place"] for row in rows] == list("12335577")
    assert [row["How far they got"] for row in rows[:5]] == ["Champions", "Final", *["Semi-finals"] * 2, ""]
    assert rows[0]["Pair"] == desk.name(desk.contest.fixtures[-1].winner)


def test_a_replaced_link_stops_working_for_all_but_those_who_belong(desk):
    fixture, old = desk.open[0], desk.tournament.code
    player, pair_link = desk.sit(fixture.a), desk.entrants(fixture.b)[0]
    for _tap in range(2):
        new = desk.do("settings/", "replace-public-link", code=old).url.removesuffix("settings/")
    assert (new != desk.url, Tournament.objects.get().former_codes.count()) == (True, 1)
    for page in ("", "tv/", "standings.csv", "rounds/1/print/"):
        refused = desk.get(page, Client())
        assert (refused.status_code, new in refused.text) == (404, False)
    assert "has been replaced" in refused.text
    assert Client().get(new).status_code == 200
    assert desk.get("log/?page=2", player).url == f"{new}log/?page=2"
    assert desk.get("organise/").url == f"{new}organise/"
    assert desk.send(fixture, 3, 0, player).status_code == 302
    assert Client().post(pair_link.get_absolute_url(), {"entrant": pair_link.pk}).url == new
    assert "Only an organiser" in words(desk.post("settings/", "replace-public-link", player, code=old))


def test_an_online_table_gives_the_new_link_only_to_those_who_belong_or_have_it(desk, players, browser_of):
    desk.do("settings/", "options", watchers="True")
    four, early, late = Four(desk, desk.open[0], players, browser_of).gather(), Client(), Client()
    watch, room = f"matches/{four.fixture.id}/", four.room.get_absolute_url()
    desk.do(watch, "table", early)
    new = desk.do("settings/", "replace-public-link", code=desk.tournament.code).url.removesuffix("settings/")
    late.post(new + watch, {"do": "table"})
    assert new not in early.get(room).text
    [way_back] = {one["href"] for one in soup(late.get(room)).select("a[href^='/t/']")}
    assert [one.get(way_back).url for one in (late, four.browsers[0])] == [new, new]
    assert "has been replaced" in problem(early.get(way_back))
    assert early.post(f"/r/{four.room.code}/leave/").url == desk.url


def test_a_player_who_was_substituted_does_not_get_the_new_link(desk, players, browser_of):
    fixture, key = desk.open[0], "a" * 32
    gone = desk.sit(fixture.a, 0, browser_of(players[0]))
    desk.send(fixture, 3, 0, gone, key=key)
    desk.do(f"pairs/{fixture.a}/", "substitute", entrant=desk.entrants(fixture.a)[0].pk, name="Maite")
    desk.do("settings/", "replace-public-link", code=desk.tournament.code)
    assert PART.export(players[0])["tournaments"][0]["page"] == desk.url
    assert gone.get("/clubs/send/", {"key": key}).url == f"{desk.url}matches/{fixture.id}/"
