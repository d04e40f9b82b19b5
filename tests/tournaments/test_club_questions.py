"""What a tournament asks before it changes its club's results."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rooms.clubs.services import clubs
from rooms.tournaments.models import Tournament
from tests.clubs.ledger import ratings_after
from tests.tournaments.desk import say_yes, soup, words
from tests.tournaments.test_scorekeeper import KEY, four_of
from tests.tournaments.test_scorekeeper import club_desk as club_desk
from tests.tournaments.test_scorekeeper import ledger as ledger

CLOSED = "season 1, which has closed, and may change its champion"


def days_ago(days):
    return timezone.now().date() - timedelta(days=days)


def say_same_match(browser, question):
    [form] = soup(question).select("[data-test=consent]")
    fields = {field["name"]: field["value"] for field in form.select("input, [data-test=same-match]")}
    assert browser.post(question.request["PATH_INFO"], fields).status_code == 302


@pytest.fixture
def fixture(club_desk):
    Tournament.objects.update(created_at=timezone.now() - timedelta(days=30))
    return club_desk.open[0]


@pytest.fixture
def four(club_desk, fixture):
    return four_of(club_desk, fixture)


@pytest.mark.parametrize("days", [2, 30])
def test_a_match_that_the_club_has_had_for_days_counts_once(club_desk, ledger, fixture, four, days):
    typed = ledger.enter(four, (3, 1), days_ago(days))
    question = club_desk.send(fixture, 3, 1)
    assert "Is it the same match?" in words(question)
    assert club_desk.fixture(fixture).is_open
    say_same_match(club_desk.browser, question)
    assert ledger.ratings() == ratings_after([four])
    assert list(ledger.club.results.rated().values_list("event", "played_on")) == [
        ("San Fermín", days_ago(days))
    ]
    club_desk.do(f"matches/{fixture.id}/", "clear", seen="3-1-played")
    assert list(ledger.club.results.rated()) == [typed]


def test_an_earlier_friendly_match_with_the_same_score_can_count_too(club_desk, ledger, fixture, four):
    ledger.enter(four, (3, 1), days_ago(5))
    say_yes(club_desk.browser, club_desk.send(fixture, 3, 1))
    assert ledger.ratings() == ratings_after([four, four])


@pytest.mark.parametrize(("games", "days"), [((3, 0), 5), ((3, 1), 60)])
def test_another_score_or_a_match_from_long_before_is_not_asked_about(
    club_desk, ledger, fixture, four, games, days
):
    ledger.enter(four, games, days_ago(days))
    assert club_desk.send(fixture, 3, 1).status_code == 302
    assert ledger.ratings() == ratings_after([four, four])


def test_the_pair_that_confirms_is_asked(club_desk, ledger, fixture, four):
    ledger.enter(four, (3, 1), days_ago(3))
    assert club_desk.send(fixture, 3, 1, club_desk.sit(fixture.a)).status_code == 302
    confirmer = club_desk.sit(fixture.b)
    say_same_match(confirmer, club_desk.send(fixture, 3, 1, confirmer))
    assert not club_desk.fixture(fixture).is_open
    assert ledger.ratings() == ratings_after([four])


def test_a_correction_that_makes_a_twin_is_asked_about(club_desk, ledger, fixture, four):
    ledger.enter(four, (3, 1), days_ago(3))
    club_desk.send(fixture, 3, 0)
    say_same_match(club_desk.browser, club_desk.send(club_desk.fixture(fixture), 3, 1))
    assert ledger.ratings() == ratings_after([four])


def test_the_club_asks_about_a_match_that_the_tournament_was_given_days_late(
    club_desk, ledger, fixture, four
):
    club_desk.send(fixture, 3, 1)
    typed = ledger.form(four, games_a=3, played_on=days_ago(3))
    question = club_desk.browser.post(ledger.url("add-club-result"), typed)
    assert "San Fermín" in words(question, "[data-test=twin]")
    assert ledger.ratings() == ratings_after([four])


def test_a_match_stays_in_the_season_that_has_closed_since(club_desk, ledger, fixture, four, organiser):
    typed = ledger.enter(four, (3, 1), days_ago(1))
    clubs.start_season(ledger.club.pk, organiser, 1)
    say_same_match(club_desk.browser, club_desk.send(fixture, 3, 1))
    assert (ledger.ratings(1), ledger.ratings(2)) == (ratings_after([four]), {})

    address = ledger.url("void-club-result", typed.pk)
    question = club_desk.browser.post(address, {"another": ""})
    assert CLOSED in words(question)
    assert ledger.ratings(1) == ratings_after([four])
    fields = {field["name"]: "" for field in soup(question).select("main form [name]")}
    club_desk.browser.post(address, fields)
    assert ledger.ratings(1) == ratings_after([four, four])


@pytest.mark.parametrize("do", ["save", "clear", "walkover", "both-absent"])
def test_a_change_to_a_closed_season_is_asked_about(club_desk, ledger, fixture, four, organiser, do):
    club_desk.send(fixture, 3, 1)
    clubs.start_season(ledger.club.pk, organiser, 1)
    fields = {"seen": "3-1-played", "games_a": 1, "games_b": 3, "winner": fixture.b}
    question = club_desk.post(f"matches/{fixture.id}/", do, **fields)
    assert CLOSED in words(question)
    assert ledger.ratings(1) == ratings_after([four])
    say_yes(club_desk.browser, question)
    rivals_first = " ".join(four.split()[2:] + four.split()[:2])
    assert ledger.ratings(1) == ratings_after([rivals_first] if do == "save" else [])


def test_a_later_round_that_a_correction_drops_from_a_closed_season_is_asked_about(
    desk_for, ledger, organiser
):
    desk = desk_for("knockout", club_id=ledger.club.pk)
    first, second = desk.open
    desk.do(f"matches/{first.id}/", "walkover", winner=first.a)
    desk.win(second)
    desk.win(desk.open[0])
    clubs.start_season(ledger.club.pk, organiser, 1)
    question = desk.post(f"matches/{first.id}/", "walkover", winner=first.b, seen="3-0-walkover")
    assert CLOSED in words(question)


def test_a_fixture_entered_on_a_clock_that_is_behind_goes_into_the_current_season(
    club_desk, ledger, fixture, four, organiser
):
    ledger.enter(four, (2, 0))
    clubs.start_season(ledger.club.pk, organiser, 1)
    ledger.club.seasons.filter(number=2).update(started_on=days_ago(-1))
    club_desk.send(fixture, 3, 1)
    assert ledger.ratings(1) == ledger.ratings(2) == ratings_after([four])


def test_a_scorekeepers_match_that_the_club_already_has_stops_waiting(club_desk, ledger, fixture, four):
    club_desk.send(fixture, 3, 1)
    browser, address = club_desk.browser, ledger.url("add-club-result")
    typed = ledger.form(four, games_a=3, played_on=days_ago(0), key=KEY)
    [no] = soup(browser.post(address, typed)).select("[data-test=same-match]")
    assert browser.get(f"/clubs/sent/{KEY}/").json() == {"sent": False}
    for _tap in range(2):
        assert browser.post(address, typed | {no["name"]: no["value"]}).status_code == 302
    assert browser.get(f"/clubs/sent/{KEY}/").json() == {"sent": True}
    assert browser.post(address, typed | {"sure": ""}).status_code == 400
    assert ledger.ratings() == ratings_after([four])
