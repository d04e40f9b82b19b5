"""A scorekeeper's result reaches its own fixture the right way round, and a club counts a match once."""

import json
from urllib.parse import unquote, urlsplit

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone

from rooms.clubs.services import clubs, members
from tests.clubs.ledger import Ledger, ratings_after
from tests.tournaments.desk import problem, soup, words

KEY, OTHER_KEY = "ab" * 16, "cd" * 16


def keep_score(desk, fixture, by=None):
    """The link that the scorekeeper offers once the left-hand pair has won by three games to one."""
    match = json.loads(unquote(urlsplit(desk.do(f"matches/{fixture.id}/", "keep-score", by).url).fragment))
    name_a, name_b = match["names"]
    return {
        "games_a": 3,
        "games_b": 1,
        "key": KEY,
        "name_a": name_a,
        "name_b": name_b,
        "fixture": match["fixture"],
    }


def without(link, *parts):
    return {name: value for name, value in link.items() if name not in parts}


def form_of(page):
    fields = soup(page).select(".score-entry label")
    return {field.span.text: field.input["value"] for field in fields}


def won_by_a(desk, fixture):
    return {desk.name(fixture.a): "3", desk.name(fixture.b): "1"}


def test_a_result_goes_to_its_own_fixture_after_score_was_kept_for_another(desk):
    first, second = desk.open[:2]
    link = keep_score(desk, first)
    keep_score(desk, second)
    assert form_of(desk.browser.get("/clubs/send/", link, follow=True)) == won_by_a(desk, first)


def test_pairs_that_changed_sides_on_the_board_keep_their_games(desk):
    fixture = desk.open[0]
    link = keep_score(desk, fixture)
    link |= {
        "name_a": link["name_b"].replace("and", "eta"),
        "name_b": link["name_a"],
        "games_a": 1,
        "games_b": 3,
    }
    assert form_of(desk.browser.get("/clubs/send/", link, follow=True)) == won_by_a(desk, fixture)


@pytest.mark.parametrize("renamed", [False, True])
def test_the_names_find_the_fixture_of_a_result_that_has_none_or_anothers(desk, renamed):
    first, second = desk.open[:2]
    link, other = keep_score(desk, first), keep_score(desk, second)
    link = link | {"fixture": other["fixture"]} if renamed else without(link, "fixture")
    [choice] = soup(desk.browser.get("/clubs/send/", link)).select(".reading")
    assert form_of(desk.browser.get(choice["href"])) == won_by_a(desk, first)


def test_a_link_with_no_names_asks_which_match_it_was_and_who_won(desk):
    first, second = desk.open[:2]
    link = without(keep_score(desk, first), "fixture", "name_a", "name_b")
    keep_score(desk, second)
    choices = soup(desk.browser.get("/clubs/send/", link)).select(".reading")
    forms = [form_of(desk.browser.get(choice["href"])) for choice in choices]
    assert forms == [
        {desk.name(one.a): a, desk.name(one.b): b} for one in (first, second) for a, b in ("31", "13")
    ]
    for choice, form in zip(choices, forms, strict=True):
        assert choice.text.split() == " ".join(f"{name} {games}" for name, games in form.items()).split()


def test_a_result_that_its_fixture_cannot_take_says_why_and_offers_no_other(desk):
    fixture = desk.open[0]
    player = desk.sit(fixture.a)
    link = keep_score(desk, fixture, player)
    assert "Only its players or an organiser" in words(Client().get("/clubs/send/", link))
    desk.win(fixture)
    page = player.get("/clubs/send/", link)
    assert ("already decided" in words(page), soup(page).select(".reading")) == (True, [])


@pytest.mark.parametrize("odd", ["gone-1", "\0-1", "x-" + "9" * 5000])
def test_a_fixture_that_is_gone_is_said_to_be(client, db, odd):
    assert "no longer in its tournament" in words(
        client.get("/clubs/send/", {"fixture": odd, "name_a": "\0"})
    )


def test_a_stale_tab_is_asked_before_it_gives_one_score_to_a_second_fixture(desk):
    first, second = desk.open[:2]
    desk.send(first, 3, 1, key=KEY)
    question = desk.send(second, 3, 1, key=KEY)
    assert "already been sent for another match" in problem(question)
    assert desk.fixture(second).is_open
    assert desk.send(second, 3, 1, key=soup(question).select_one("[name=key]")["value"]).status_code == 302


@pytest.fixture
def ledger(organiser):
    club = clubs.found(organiser, "Los del fondo")
    for number in range(1, 5):
        for letter in "AB":
            members.add_name(club.pk, organiser.pk, f"{letter}{number}")
    return Ledger(club, organiser)


@pytest.fixture
def club_desk(desk_for, ledger):
    return desk_for(club_id=ledger.club.pk)


def four_of(desk, fixture):
    return " ".join(one.name for pair in (fixture.a, fixture.b) for one in desk.entrants(pair))


def test_no_club_takes_the_key_of_either_pair_that_kept_a_fixtures_score(desk, ledger):
    fixture = desk.open[0]
    for pair, key in ((fixture.a, KEY), (fixture.b, OTHER_KEY)):
        desk.send(fixture, 3, 1, desk.sit(pair), key=key)
    address = ledger.url("add-club-result")
    for key in (KEY, OTHER_KEY):
        assert "Already sent" in desk.browser.get(address, {"key": key}).text
        typed = ledger.form(four_of(desk, fixture), key=key, sure="")
        assert "already been sent" in problem(desk.browser.post(address, typed))
        assert desk.browser.get(f"/clubs/sent/{key}/").json() == {"sent": True}
    assert not ledger.club.results.exists()


def test_a_match_that_the_tournament_counted_is_asked_about_when_it_is_typed(club_desk, ledger):
    fixture = club_desk.open[0]
    club_desk.send(fixture, 3, 1)
    four, address = four_of(club_desk, fixture), ledger.url("add-club-result")
    typed = ledger.form(four, games_a=3, played_on=timezone.now().date())
    assert "San Fermín" in words(club_desk.browser.post(address, typed), "[data-test=twin]")
    assert ledger.ratings() == ratings_after([four])
    club_desk.browser.post(address, typed | {"sure": ""})
    assert ledger.ratings() == ratings_after([four, four])


@pytest.mark.parametrize("at_a_table", [False, True])
def test_a_match_that_the_club_had_first_counts_once_until_a_member_says_that_there_were_two(
    club_desk, ledger, at_a_table
):
    fixture, browser = club_desk.open[0], club_desk.browser
    four = four_of(club_desk, fixture)
    first = ledger.enter(four, (3, 1), timezone.now().date())
    if at_a_table:
        ledger.club.results.update(entered_by=None)
    club_desk.send(fixture, 3, 1)
    assert ledger.ratings() == ratings_after([four])
    listed = words(browser.get(ledger.club.get_absolute_url()), f"[data-result='{first.pk}']")
    assert "Not rated: it seems to be a match that a tournament has counted" in listed
    [yes] = soup(browser.get(ledger.url("club-result", first.pk))).select("[data-test=count-too]")
    browser.post(yes.parent["action"], {yes["name"]: ""})
    assert ledger.ratings() == ratings_after([four, four])


def test_the_clubs_own_result_counts_again_while_the_tournament_has_none(club_desk, ledger):
    fixture = club_desk.open[0]
    four = four_of(club_desk, fixture)
    typed = ledger.enter(four, (3, 1), timezone.now().date())
    club_desk.send(fixture, 3, 1)
    club_desk.do(f"matches/{fixture.id}/", "clear", seen="3-1-played")
    assert list(ledger.club.results.rated()) == [typed]
    club_desk.send(fixture, 3, 0)
    club_desk.send(club_desk.fixture(fixture), 3, 1)
    assert ledger.ratings() == ratings_after([four])


@pytest.mark.sweep
@pytest.mark.django_db(transaction=True)
def test_a_key_that_a_release_stored_is_still_taken(desk):
    tournament, (first, second) = desk.tournament, desk.open[:2]
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate([("tournaments", "0001_initial")]).apps.get_model("tournaments", "Arrangement")
    try:
        for fixture in (first, second):
            old.objects.create(tournament_id=tournament.pk, fixture=fixture.id, score_key=KEY)
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert desk.browser.get("/clubs/send/", {"key": KEY}).url == f"{desk.url}matches/{first.id}/"
