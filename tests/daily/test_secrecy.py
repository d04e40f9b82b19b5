"""Every way to a day's cards, while others can still get them."""

import json
import re

import pytest
from django.test import Client

from games import services
from games.models import Share
from games.state import moves
from mus_site.personal_data.export import export_of
from rooms.daily.services import attempts as daily
from tests.daily.attempts import MONDAY, finish, give_up, go_through, start
from tests.scripts import QUIET
from tests.tables import HANDS


def own_pages(attempt):
    return [f"/matches/{attempt.match_id}/{page}" for page in ("", "progress/", "hands/1/", "hands.jsonl")]


def statuses(browser, pages):
    return {browser.get(page).status_code for page in pages}


@pytest.fixture
def links(host, browser_of):
    """To the game that Ane has finished on Monday, to a hand through that, and to one hand alone."""
    match_id = finish(host).match_id
    for number in (0, 1):
        assert browser_of(host).post(f"/matches/{match_id}/links/{number}/").status_code == 302
    whole, hand = (share.get_absolute_url() for share in Share.objects.order_by("hand_number"))
    return [whole, f"{whole}1/", hand]


def test_nothing_of_a_game_opens_until_it_is_over(host, browser_of):
    attempt, browser = go_through(start(host), QUIET), browser_of(host)
    assert statuses(browser, own_pages(attempt)) == {403}
    assert browser.post(f"/matches/{attempt.match_id}/links/1/").status_code == 403
    assert HANDS[1] not in export_of(host).decode()
    give_up(attempt)
    assert statuses(browser, own_pages(attempt)[::2] + own_pages(attempt)[3:]) == {200}


def test_giving_up_shows_nothing_of_the_hand_in_play(host, browser_of):
    attempt = go_through(start(host), QUIET)
    cards = " ".join(services.change_stored(attempt.match_id, moves.go_on).hand.deal.hands[1])
    give_up(attempt)
    browser, match = browser_of(host), f"/matches/{attempt.match_id}/"
    assert browser.get(f"{match}hands/2/").status_code == 404
    for sent in (browser.get(f"{match}hands.jsonl").text, export_of(host).decode()):
        assert (HANDS[1] in sent, cards in sent) == (True, False)


def test_another_players_table_result_and_review_never_open(host, rival, browser_of):
    attempt = finish(host)
    finish(rival)
    pages = [*own_pages(attempt), attempt.get_absolute_url(), daily.table_of(attempt).get_absolute_url()]
    assert statuses(browser_of(rival), pages) == statuses(Client(), pages) == {403, 404}


def test_a_link_opens_only_for_those_who_have_finished_that_day(links, host, rival, partner, browser_of):
    assert statuses(Client(), links) == statuses(browser_of(rival), links) == {403}
    assert "once you have finished" in Client().get(links[0]).text
    attempt = start(rival)
    assert statuses(browser_of(rival), links) == {403}
    give_up(attempt)
    finish(partner)
    assert [statuses(browser_of(one), links) for one in (host, rival, partner)] == [{200}] * 3


def test_a_link_opens_for_all_once_the_date_is_over_everywhere(links, rival, partner, clock, browser_of):
    start(rival)
    clock.set("2020-06-02T11:59Z")
    finish(partner)
    start(partner, practising=MONDAY)
    assert statuses(Client(), links) == statuses(browser_of(partner), links) == {403}
    clock.set("2020-06-02T12:00Z")
    assert statuses(Client(), links) == {200}
    assert statuses(browser_of(rival), links) == {403}


def test_the_seeds_reach_no_page_and_no_download(host, browser_of):
    attempt, browser = finish(host), browser_of(host)
    pages = ["/", "/daily/", daily.table_of(attempt).get_absolute_url(), *own_pages(attempt)]
    sent = "".join(browser.get(page).text for page in pages) + export_of(host).decode()
    assert attempt.day.seed not in sent
    assert attempt.day.dealer.dice_seed not in sent
    [exported] = json.loads(export_of(host))["daily_games"]
    assert (exported["day"], exported["outcome"], exported["hands"]) == ("2020-06-01", "won", ["won"])


def test_a_link_that_is_held_back_leads_to_its_own_days_game(links, rival, clock, browser_of):
    clock.set("2020-06-02T01:00Z")
    browser = browser_of(rival)
    [onward] = {
        re.search(r'href="([^"]+)" data-test="daily-day"', browser.get(link).text)[1] for link in links
    }
    assert (onward, "practise-daily" in browser.get(onward).text) == ("/daily/2020-06-01/", True)
    finish(rival, practising=MONDAY)
    assert statuses(browser, links) == {200}


def test_whoever_shares_is_told_for_as_long_as_links_are_held_back(host, clock, browser_of):
    pages, browser = own_pages(finish(host))[::2], browser_of(host)
    clock.set("2020-06-02T11:59Z")
    assert ["link-held-back" in browser.get(page).text for page in pages] == [True, True]
    clock.set("2020-06-02T12:00Z")
    assert ["link-held-back" in browser.get(page).text for page in pages] == [False, False]
