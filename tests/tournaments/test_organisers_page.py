"""The organiser's page is about now, and so are the overview and the television."""

import pytest
from django.test import Client

from rooms.tournaments.formats.records import Result
from tests.tournaments.desk import problem, say_yes, soup, words

pytestmark = pytest.mark.django_db


def pairs_of(rows):
    return [[int(side["data-pair"]) for side in row.select("[data-pair]")] for row in rows]


def as_of(desk, fixture, by=None):
    return soup(desk.get(f"matches/{fixture.id}/", by)).select_one("[name=as_of]")["value"]


@pytest.fixture
def dispute(desk):
    fixture = desk.open[0]
    first, second = desk.sit(fixture.a), desk.sit(fixture.b)
    desk.send(fixture, 3, 1, first)
    desk.send(fixture, 2, 3, second)
    return fixture, first, second


def test_decisions_lead_then_the_tables_and_every_other_match_is_folded_once(desk_for):
    desk = desk_for(pairs=11)
    played, reported = desk.open[:2]
    desk.win(played)
    desk.send(reported, 3, 0, desk.sit(reported.a))
    page = soup(desk.get("organise/"))
    rows = page.select("[data-fixture]")
    matches = [[one.a, one.b] for one in desk.contest.fixtures if one.b]
    assert sorted(pairs_of(rows)) == sorted(matches)
    assert all(row.select("[data-test=add-result]") for row in page.select("[data-fixture=open]"))
    unfolded = [row.find_parent("section")["data-test"] for row in rows if not row.find_parent("details")]
    assert unfolded == ["decisions", *["in-play"] * 4, "latest-results"]
    assert not page.select_one("[data-test=standings]").find_parent("details")


def test_a_dispute_shows_both_scores_and_their_senders_to_the_organiser_and_both_pairs(desk, dispute):
    fixture, first, second = dispute
    a, b = desk.name(fixture.a), desk.name(fixture.b)
    both = f"Sent by {a} {a} 3–1 {b} Sent by {b} {a} 2–3 {b}"
    page = f"matches/{fixture.id}/"
    for seen in (desk.get("organise/"), desk.get(page), desk.get(by=first), desk.get(page, second)):
        assert words(seen, "[data-test=dispute] [data-test=report]") == both
    assert not soup(desk.get(page)).select_one(".score-entry [name=games_a]").get("value")
    for browser in (first, desk.browser):
        assert "The pairs sent different results" in words(browser.get("/"))
    assert "In dispute: 3–1 or 2–3" in words(desk.get("tv/", Client()))
    assert "The other pair had sent 3–1." in desk.log[-1]


@pytest.mark.parametrize(("who", "games"), [(1, (2, 3)), (2, (3, 1))])
def test_either_pair_ends_a_dispute_by_accepting_the_others_score(desk, dispute, who, games):
    form = soup(desk.get(by=dispute[who])).select_one("[data-test=confirm]").find_parent("form")
    dispute[who].post(form["action"], {one["name"]: one["value"] for one in form.select("input")})
    assert desk.fixture(dispute[0]).result == Result(*games)


def test_a_dispute_outlasts_repeats_and_a_change_of_mind_but_not_the_organisers_word(desk, dispute):
    fixture, first, second = dispute
    for browser, games in ((first, (3, 1)), (second, (2, 3)), (second, (1, 3))):
        desk.send(fixture, *games, browser)
    assert "In dispute: 3–1 or 1–3" in words(desk.get("matches/"))
    assert len(desk.log) == 4
    desk.win(fixture)
    desk.do(f"matches/{fixture.id}/", "clear", seen="3-0-played")
    desk.send(fixture, 3, 2, second)
    assert words(desk.get("organise/"), "[data-test=decisions] h3") == "3–2, to be confirmed"


def test_a_kept_result_that_arrives_twice_counts_once(desk):
    fixture = desk.open[0]
    fields = {"do": "save", "games_a": 3, "games_b": 1, "as_of": as_of(desk, fixture)}
    for _copy in range(2):
        answer = desk.browser.post(f"{desk.url}matches/{fixture.id}/", fields, headers={"mus-outbox": "1"})
        assert answer.json() == {"to": desk.url + "organise/"}
    assert sum(line.startswith("Result:") for line in desk.log) == 1


def test_a_late_result_does_not_refill_a_match_that_was_decided_and_reopened(desk):
    fixture = desk.open[0]
    then = as_of(desk, fixture)
    desk.win(fixture)
    desk.do(f"matches/{fixture.id}/", "clear", seen="3-0-played")
    assert "changed this result" in problem(desk.send(fixture, 3, 0, as_of=then))
    assert desk.send(fixture, 3, 0, as_of=as_of(desk, fixture)).status_code == 302


def test_a_late_report_does_not_replace_a_partners_newer_one_but_may_dispute_a_rivals(desk):
    fixture = desk.open[0]
    late, partner, rival = desk.sit(fixture.a), desk.sit(fixture.a, 1), desk.sit(fixture.b)
    then = as_of(desk, fixture, late)
    desk.send(fixture, 3, 2, partner)
    assert "changed this result" in problem(desk.send(fixture, 3, 1, late, as_of=then))
    desk.send(fixture, 0, 3, rival, as_of=then)
    assert "In dispute: 3–2 or 0–3" in words(desk.get("matches/"))


@pytest.mark.parametrize(
    ("length", "games", "wanted"),
    [("vaca", (40, 35), "games"), ("vaca", ("40–35", ""), "games"), ("partida", (12, 40), "vacas")],
)
def test_a_score_in_points_is_told_what_is_wanted(desk_for, length, games, wanted):
    desk = desk_for(length=length)
    assert f"Type the {wanted} won, not the points" in problem(desk.send(desk.open[0], *games))


@pytest.mark.parametrize("format", ["league", "knockout"])
def test_a_match_that_a_withdrawal_settled_leads_to_the_pair_that_can_be_brought_back(desk_for, format):
    desk = desk_for(format)
    fixture = desk.open[0]
    if format == "league":
        desk.win(fixture)
    page = f"pairs/{fixture.b}/"
    say_yes(desk.browser, desk.post(page, "withdraw"))
    for address in ("organise/", "matches/", f"matches/{fixture.id}/"):
        shown = soup(desk.get(address))
        assert not shown.select("[data-test=edit-result], main > div > div [data-test=save-result]")
        assert {one["href"] for one in shown.select("[data-test=withdrawn-pair]")} == {desk.url + page}


@pytest.mark.parametrize("page", ["", "tv/"])
def test_the_public_sees_every_match_in_play_whatever_its_round(desk_for, page):
    desk = desk_for(pairs=7)
    first, second, slow = desk.open[:3]
    desk.win(first)
    desk.win(second)
    shown = soup(desk.get(page, Client()))
    playing = shown.select("[data-test=in-play] [data-fixture]")
    assert [slow.a, slow.b] in pairs_of(playing)
    assert [row.get_text().count("Round 1") for row in playing].count(0) == 2
    latest = shown.select("[data-test=latest-results] [data-fixture]")
    assert pairs_of(latest) == [[second.a, second.b], [first.a, first.b]]
    [waiting] = {entry.pair for entry in desk.contest.entries}.difference(*pairs_of(playing))
    [coming] = pairs_of(shown.select("[data-test=up-next] [data-fixture]"))
    assert waiting in coming
    assert "who are still playing" in words(desk.get(page), "[data-test=up-next]")
