import csv
from urllib.parse import unquote

import pytest
from django.test import Client

from rooms.tournaments.models import Entrant, Organiser, Tournament
from tests.tournaments.desk import soup, words

pytestmark = pytest.mark.django_db

PUBLIC = ("", "matches/", "pairs/", "log/", "tv/", "rounds/1/", "rounds/1/print/", "matches/1/")


def rows(response):
    return list(csv.reader(response.content.decode("utf-8-sig").splitlines()))


def test_public_pages_are_not_indexed_and_hold_no_secret(desk_for):
    desk = desk_for("groups", 8)
    secrets = [one.secret for model in (Entrant, Organiser) for one in model.objects.all()]
    for page in (*PUBLIC, f"pairs/{desk.open[0].a}/", "results.csv"):
        response = desk.get(page, Client())
        assert (response.status_code, response["X-Robots-Tag"]) == (200, "noindex"), page
        assert not any(secret in response.text for secret in secrets), page


def test_before_the_draw_each_page_has_something_to_say(desk_for):
    desk = desk_for(pairs=0)
    statuses = [desk.get(page, Client()).status_code for page in (*PUBLIC, "standings.csv")]
    assert statuses == [200, 200, 200, 200, 200, 400, 400, 400, 200]


def test_an_open_page_learns_of_a_change_for_one_query(desk, django_assert_num_queries):
    visitor = desk.sit(desk.open[0].a)
    poll = soup(desk.get(by=visitor)).select_one("[hx-trigger^=every]")["hx-get"]
    with django_assert_num_queries(1):
        assert "HX-Trigger" not in visitor.get(poll)
    desk.win(desk.open[0])
    assert "outdated" in visitor.get(poll)["HX-Trigger"]


def test_a_page_costs_no_more_queries_with_more_pairs(desk_for, django_assert_max_num_queries):
    desk = desk_for("groups", 128)
    for page in ("", "organise/", "matches/", "tv/"):
        with django_assert_max_num_queries(14):
            desk.get(page)


def test_the_standings_say_which_tie_break_decided(desk_for):
    desk = desk_for(pairs=3)
    first, second, third = (entry.pair for entry in desk.contest.entries)
    for winner, loser, games in ((first, second, 0), (second, third, 2), (third, first, 2)):
        [fixture] = (one for one in desk.open if {one.a, one.b} == {winner, loser})
        desk.send(fixture, *((3, games) if fixture.a == winner else (games, 3)))
    assert words(desk.get(by=Client()), "[data-test=standings] tbody") == (
        "1 A1 and B1 Ahead on game difference 1–1 5–3 "
        "2 A3 and B3 Ahead on game difference 1–1 5–5 3 A2 and B2 1–1 3–5"
    )


def test_the_bracket_says_who_will_fill_it_and_a_large_one_starts_at_the_round_in_play(desk_for):
    assert "Group A, No. 1 Group B, No. 2" in words(desk_for("groups", 6).get(), "[data-test=bracket]")
    desk = desk_for("knockout", 16, tournament_name="Large")
    while desk.open[0].round == 1:
        desk.win(desk.open[0])
    assert words(desk.get(), "[data-test=bracket] h3") == "Quarter-finals Semi-finals Final"
    assert words(desk.get("?from=1"), "[data-test=bracket] h3").startswith("Round of 16")


def test_a_round_makes_a_message_with_its_tables_its_bye_and_the_link(desk_for):
    desk = desk_for(pairs=3)
    match, bye = desk.contest.fixtures[:2]
    link = soup(desk.get("rounds/1/", Client())).select_one("[data-test=share-round]")["href"]
    assert unquote(link.removeprefix("https://wa.me/?text=")) == (
        f"San Fermín · Round 1\n\nTable 1: {desk.name(match.a)} – {desk.name(match.b)}\n"
        f"{desk.name(bye.a)}: a bye\n\nhttp://testserver{desk.url}"
    )


def test_names_stay_text_in_every_page_and_spreadsheet(desk_for):
    desk = desk_for(pairs=2, drawn=False, tournament_name="<i>%(x)s</i>")
    desk.do("enter/", "enter", Client(), name="=SUM(A1)", partner="<i>%s;</i>")
    desk.do("organise/", "draw")
    desk.finish()
    for page in (*PUBLIC[:-1], "organise/", "settings/"):
        assert "<i>%" not in desk.get(page).text, page
    results, standings = rows(desk.get("results.csv")), rows(desk.get("standings.csv"))
    assert (len(results), len(standings)) == (4, 4)
    assert "'=SUM(A1) and <i>%s;</i>" in [row[2] for row in standings]
    assert {(row[4], row[5]) for row in results[1:]} == {("3", "0")}


def test_one_that_a_newer_version_made_says_so_and_spares_the_home_page(desk):
    Tournament.objects.update(drawn=desk.tournament.drawn.replace('"league"', '"swiss"'))
    assert "San Fermín" in words(desk.browser.get("/"))
    assert "newer version" in words(desk.get())
