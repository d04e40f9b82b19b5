from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from rooms.clubs import limits
from rooms.clubs.services import clubs, members
from tests.clubs.ledger import DAY, FOUR, ratings_after
from tests.tournaments.desk import soup

KEY = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("names", "changes", "cause"),
    [
        ("Ane Jon Ane Iker", {}, "Ane is there twice"),
        (FOUR, {"games_b": 2}, "cannot end level"),
        (FOUR, {"games_a": 40}, "not the piedras"),
        (FOUR, {"games_a": -1}, "whole numbers"),
        (FOUR, {"games_a": "dos"}, "whole numbers"),
        (FOUR, {"b2": ""}, "Choose all four"),
        (FOUR, {"b2": 10**30}, "Choose all four"),
        (FOUR, {"played_on": "2024-02-30"}, "day, month and year"),
        (FOUR, {"played_on": "0024-02-03"}, "Check the year"),
        (FOUR, {"played_on": timezone.now().date() + timedelta(days=3)}, "in the future"),
    ],
)
def test_an_impossible_result_is_refused_with_its_cause_and_kept(
    ledger, partner, browser_of, names, changes, cause
):
    typed = ledger.form(names, **changes)
    page = browser_of(partner).post(ledger.url("add-club-result"), typed)
    assert (page.status_code, ledger.club.results.count()) == (400, 0)
    assert cause in page.text
    assert f'name="games_a" value="{typed["games_a"]}"' in page.text
    assert f'<option value="{typed["a2"]}" selected>' in page.text


@pytest.mark.parametrize(
    "changes", [{"games_a": " 02 "}, {"played_on": "10/05/2024"}, {"played_on": "10/5/24"}]
)
def test_ordinary_ways_of_typing_mean_the_same(ledger, partner, browser_of, changes):
    page = browser_of(partner).post(ledger.url("add-club-result"), ledger.form(**changes), follow=True)
    assert list(ledger.club.results.values_list("games_a", "played_on")) == [(2, DAY)]
    assert "Typed in by Jon" in page.text


def test_a_form_sent_twice_counts_once_and_filled_in_again_counts_again(ledger, host, browser_of):
    for changes in ({}, {}, {"games_b": 0}):
        browser_of(host).post(ledger.url("add-club-result"), ledger.form(token="t", **changes))
    assert ledger.club.results.count() == 2


def test_a_second_person_who_types_the_same_match_is_asked(ledger, rival, browser_of):
    ledger.enter()
    twin, client = ledger.form("Iker Nerea Jon Ane", games_a=1, games_b=2), browser_of(rival)
    assert "Ane has already typed in" in client.post(ledger.url("add-club-result"), twin).text
    assert ledger.club.results.count() == 1
    client.post(ledger.url("add-club-result"), twin | {"sure": ""})
    assert ledger.club.results.count() == 2


def test_a_missing_name_is_added_from_the_form_which_keeps_the_rest(ledger, partner, browser_of):
    page = browser_of(partner).post(ledger.url("add-club-result"), ledger.form(b2="", new_name=" Aitona "))
    assert f'<option value="{ledger["Aitona"].pk}" selected>' in page.text
    assert ('name="games_a" value="2"' in page.text, ledger.club.results.count()) == (True, 0)


def test_its_author_or_an_admin_changes_a_result_and_nobody_else(ledger, host, partner, rival, browser_of):
    result = ledger.enter(by=partner)
    edit, void = ledger.url("club-result", result.pk), ledger.url("void-club-result", result.pk)
    turned = ledger.form(games_a=0, version=0)
    assert [browser_of(rival).post(address, turned).status_code for address in (edit, void)] == [403, 403]
    assert "Corrected by Jon" in browser_of(partner).post(edit, turned, follow=True).text
    assert ledger.ratings() == ratings_after(["Nerea Iker Ane Jon"])
    assert "Voided by Ane" in browser_of(host).post(void, follow=True).text
    assert browser_of(partner).post(void, {"restore": ""}).status_code == 403
    assert ledger.ratings() == {}
    browser_of(host).post(void, {"restore": ""})
    assert ledger.ratings() == ratings_after(["Nerea Iker Ane Jon"])


def test_an_old_tab_is_told_of_a_change_and_can_then_replace_it(ledger, host, browser_of):
    client, edit = browser_of(host), ledger.url("club-result", ledger.enter().pk)
    client.post(edit, ledger.form(games_a=3, version=0))
    page = client.post(edit, ledger.form(games_a=4, version=0))
    assert "while you had it open" in page.text
    assert 'name="version" value="1"' in page.text
    assert ledger.club.results.get().games_a == 3


def test_someone_who_has_left_stays_in_an_old_result_and_gets_no_new_one(
    ledger, club, host, partner, browser_of
):
    result = ledger.enter()
    members.leave(club.pk, partner.pk)
    assert browser_of(host).post(ledger.url("add-club-result"), ledger.form()).status_code == 400
    assert browser_of(host).post(ledger.url("club-result", result.pk), ledger.form(games_a=3, version=0)).url


def test_the_scorekeepers_result_is_taken_once_by_one_club(ledger, host, browser_of):
    client, address = browser_of(host), f"/clubs/send/?games_a=3&games_b=1&played_on=2024-05-10&key={KEY}"
    assert 'name="games_a" value="3"' in client.get(address, follow=True).text
    clubs.found(host, "Otra")
    assert client.get(address).text.count('data-test="club"') == 2
    assert client.get(f"/clubs/sent/{KEY}/").json() == {"sent": False}
    for games in (3, 3, 4):
        page = client.post(ledger.url("add-club-result"), ledger.form(key=KEY, games_a=games, token=games))
    assert ("already been sent" in page.text, ledger.club.results.count()) == (True, 1)
    assert client.get(f"/clubs/sent/{KEY}/").json() == {"sent": True}
    assert "Already sent" in client.get(address).text


def test_the_scorekeeper_of_someone_with_no_club_is_told_what_to_do(client, db):
    assert "You are in no club yet" in client.get(f"/clubs/send/?key={KEY}").text


def test_results_have_a_rate_and_a_season_a_size(ledger, host, browser_of, monkeypatch):
    monkeypatch.setattr(limits, "RESULTS", type(limits.RESULTS)(2))
    monkeypatch.setattr(limits, "RESULTS_A_SEASON", 1)
    pages = [browser_of(host).post(ledger.url("add-club-result"), ledger.form()) for _ in range(3)]
    assert [page.status_code for page in pages] == [302, 400, 429]
    assert "up to 1 results" in unescape(pages[1].text)
    assert 'name="games_a" value="2"' in pages[2].text


def test_a_slip_in_an_old_tab_does_not_hide_that_the_result_has_changed(ledger, host, browser_of):
    browser, address = browser_of(host), ledger.url("club-result", ledger.enter().pk)
    browser.post(address, ledger.form(games_a=3, version=0))
    slip = browser.post(address, ledger.form(games_a=40, version=0))
    assert 'name="version" value="0"' in slip.text
    told = browser.post(address, ledger.form(games_a=4, version=0))
    assert 'name="version" value="1"' in told.text


@pytest.mark.parametrize(
    ("names", "legends", "chosen"),
    [
        (("Nerea eta IKER", "Jon/ane"), ["Nerea eta IKER", "Jon/ane"], ["Nerea", "Iker", "Jon", "Ane"]),
        (("<b>Us", "Ane y Jon Ander"), ["<b>Us", "Ane y Jon Ander"], ["", "", "Ane", ""]),
        ((), ["The pair on the left", "The pair on the right"], ["", "", "", ""]),
    ],
)
def test_the_scorekeepers_games_stay_with_their_pair_and_the_sender_is_put_in_neither(
    ledger, host, browser_of, names, legends, chosen
):
    link = {"games_a": 1, "games_b": 2, "key": KEY} | dict(zip(("name_a", "name_b"), names, strict=False))
    browser = browser_of(host)
    address = browser.get("/clubs/send/", link).url
    form = soup(browser.get(address))
    picked = form.select(".pair-entry option[selected]")
    assert [one.text if one["value"] else "" for one in picked] == chosen
    assert [one["value"] for one in form.select(".games input")] == ["1", "2"]
    for page in (form, soup(browser.post(address, ledger.form(b2="")))):
        assert [one.text.strip() for one in page.select(".pair-entry legend")] == legends
