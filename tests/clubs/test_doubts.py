"""Results that a club asks about: one that it may have already, and one that changes a closed season."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rooms.clubs import ranking
from rooms.clubs.services import clubs
from tests.clubs.ledger import DAY, FOUR, ratings_after
from tests.tournaments.desk import soup, words

OTHER_WAY = "Nerea Iker Ane Jon"


def say_yes(browser, question, address, typed):
    asked = soup(question).select_one("[name=asked]")["value"]
    return browser.post(address, typed | {"sure": "", "asked": asked}, follow=True)


def test_a_member_who_types_a_match_twice_is_asked_and_can_have_both(ledger, host, browser_of):
    browser, address = browser_of(host), ledger.url("add-club-result")
    browser.post(address, ledger.form(token="first"))
    question = browser.post(address, ledger.form(token="second"))
    assert "Ane has already typed in" in words(question, "[role=alert]")
    assert "Ane and Jon 2 Nerea and Iker 1" in words(question, "[data-test=twin]")
    assert not soup(question).select_one("main form button").has_attr("name"), "Enter must not say yes"
    assert ledger.ratings() == ratings_after([FOUR])
    say_yes(browser, question, address, ledger.form(token="second"))
    assert ledger.ratings() == ratings_after([FOUR, FOUR])


def test_a_yes_does_not_cover_a_form_that_was_changed_under_the_question(ledger, host, browser_of):
    ledger.enter()
    ledger.enter(games=(2, 0))
    browser, address = browser_of(host), ledger.url("add-club-result")
    question = browser.post(address, ledger.form())
    assert say_yes(browser, question, address, ledger.form(games_b=0)).status_code == 400
    assert ledger.club.results.count() == 2


@pytest.mark.parametrize(("days_later", "asked"), [(0, True), (1, True), (-1, True), (2, False)])
def test_a_match_that_its_table_counted_is_asked_about_also_across_midnight(
    ledger, host, browser_of, days_later, asked
):
    ledger.enter(day=DAY + timedelta(days=days_later))
    ledger.club.results.update(entered_by=None)
    page = browser_of(host).post(ledger.url("add-club-result"), ledger.form(OTHER_WAY, games_a=1, games_b=2))
    assert ("already counted" in page.text, ledger.club.results.count()) == (asked, 1 if asked else 2)


@pytest.mark.parametrize("changes", [{"games_b": 0}, {"played_on": DAY + timedelta(days=1)}, {"games_a": 0}])
def test_another_score_or_day_is_not_asked_about(ledger, host, browser_of, changes):
    ledger.enter()
    assert browser_of(host).post(ledger.url("add-club-result"), ledger.form(**changes)).status_code == 302


def test_a_correction_that_makes_a_twin_is_asked_about(ledger, host, browser_of):
    ledger.enter()
    address = ledger.url("club-result", ledger.enter(OTHER_WAY).pk)
    question = browser_of(host).post(address, ledger.form(version=0))
    assert ledger.ratings() == ratings_after([FOUR, OTHER_WAY])
    say_yes(browser_of(host), question, address, ledger.form(version=0))
    assert ledger.ratings() == ratings_after([FOUR, FOUR])


def test_restoring_a_result_that_was_typed_in_again_is_asked_about(ledger, host, browser_of):
    browser, address = browser_of(host), ledger.url("void-club-result", ledger.enter().pk)
    browser.post(address)
    assert browser.post(ledger.url("add-club-result"), ledger.form()).status_code == 302
    assert "already typed in" in browser.post(address, {"restore": ""}).text
    assert ledger.ratings() == ratings_after([FOUR])
    browser.post(address, {"restore": "", "sure": ""})
    assert ledger.ratings() == ratings_after([FOUR, FOUR])


@pytest.fixture
def closed(ledger, club, host):
    """The one result of the first season, which has closed."""
    result = ledger.enter()
    clubs.start_season(club.pk, host, 1)
    return result


def champions(ledger):
    return {row.name for row in ranking.champions(ledger.rows(1))}


def test_a_result_dated_in_a_closed_season_is_asked_about_and_then_announced(
    ledger, closed, rival, browser_of
):
    browser, address, typed = browser_of(rival), ledger.url("add-club-result"), ledger.form(OTHER_WAY)
    question = browser.post(address, typed)
    assert "season 1, which has closed, and may change its champion" in words(question, "[role=alert]")
    assert champions(ledger) == {"Ane", "Jon"}
    assert "saved in season 1, which has closed" in say_yes(browser, question, address, typed).text
    assert champions(ledger) == {"Nerea", "Iker"}


def test_every_other_change_to_a_closed_season_is_asked_about(ledger, closed, host, browser_of):
    today = timezone.now().date()
    current = ledger.enter(OTHER_WAY, day=today)
    for name, result, typed in (
        ("club-result", closed, ledger.form(games_a=0, version=0)),
        ("club-result", closed, ledger.form(played_on=today, version=0)),
        ("club-result", current, ledger.form(OTHER_WAY, version=0)),
        ("void-club-result", closed, {}),
    ):
        assert "season 1, which has closed" in browser_of(host).post(ledger.url(name, result.pk), typed).text
        assert ledger.ratings(1) == ratings_after([FOUR])
    browser_of(host).post(ledger.url("void-club-result", closed.pk), {"sure": ""})
    assert ledger.ratings(1) == {}


@pytest.mark.parametrize("name", ["club-ranking", "club-seasons"])
def test_the_pages_say_who_can_be_champion(ledger, closed, host, browser_of, name):
    assert "5 matches or more" in words(browser_of(host).get(ledger.url(name)), "[data-test=champion-rule]")
