"""The data download has the finished hands of an unfinished match, and keeps the replay's secrets."""

import re

import pytest
from django.urls import reverse

from games import services, store
from games.engine.record import replay
from games.state.table import Exit
from tests.learn.hands import random_hand
from tests.scripts import CUT, QUIET, WIN, begin, play


def download(browser):
    return browser.get(reverse("export")).json()


@pytest.mark.parametrize("seat", range(4))
def test_it_has_the_cards_and_senas_of_the_replay_and_no_others(in_play, players, browser_of, seat):
    browser = browser_of(players[seat])
    [match] = download(browser)["unfinished_matches"]
    [hand] = match["hands"]
    page = browser.get(reverse("replay", args=[in_play, 1]), {"cards": "up"})
    markup = "".join(page.context["film"]["markup"].values())
    assert set(re.findall(r"\b\d+[oceb]\b", str(match))) == set(re.findall(r'data-card="(\w+)"', markup))
    shown = [step.sena.seat for step in page.context["steps"] if step.sena]
    assert [sena["seat"] for sena in hand["senas"]] == shown == [1] * (seat % 2)
    assert (match["id"], hand["number"], hand["seat"], hand["calls_left_out"]) == (in_play, 1, seat, 8)
    assert replay(hand["record"]).score == store.load(in_play).previous.score


@pytest.mark.parametrize("seed", range(30))
def test_a_record_without_its_discards_has_the_same_ending(seed):
    played = random_hand(seed)
    shorter, whole = replay(played.record_since_the_draw()), played.hand
    assert (shorter.score, shorter.winner, shorter.mano) == (whole.score, whole.winner, whole.mano)
    assert list(map(set, shorter.deal.hands)) == list(map(set, whole.cards))


def test_the_order_of_the_cards_does_not_tell_which_were_drawn(host, browser_of):
    hands = ("1o 12o 12c 12e", "5o 7o 1e 1c", "4o 5c 6c 7c", "10c 10o 11c 11o")
    play(begin(host), QUIET, hands=hands)
    [match] = download(browser_of(host))["unfinished_matches"]
    assert match["hands"][0]["record"]["hands"][:2] == ["12o 12c 12e 1o", "7o 5o 1c 1e"]


def test_once_the_match_ends_its_hands_are_whole(in_play, host, browser_of):
    services.close(in_play)
    data = download(browser_of(host))
    assert data["unfinished_matches"] == []
    assert "0 descarte 1o" in data["matches"][0]["hands"][0]["record"]["calls"]


def test_whoever_left_has_the_hands_dealt_to_them_and_no_later_one(host, rival, browser_of):
    table = play(begin(host, rival), QUIET)
    play(services.depart(table.match_id, host.pk, Exit.LEFT), QUIET)
    for player, numbers in ((host, [1]), (rival, [1, 2])):
        [match] = download(browser_of(player))["unfinished_matches"]
        assert [hand["number"] for hand in match["hands"]] == numbers


def test_neither_a_hand_in_play_nor_anothers_match_is_there(in_play, outsider, browser_of):
    play(begin(outsider), CUT)
    assert download(browser_of(outsider))["unfinished_matches"] == []


def test_the_page_and_the_file_say_what_is_left_out(host, browser_of):
    browser = browser_of(host)
    note = download(browser)["note"]
    assert "has not ended" in note
    assert note in browser.get(reverse("profile")).text


@pytest.mark.parametrize(("calls", "key"), [(WIN, "matches"), (QUIET, "unfinished_matches")])
def test_names_are_as_they_were_typed(host, rival, partner, browser_of, calls, key):
    partner.name = "مريم"
    partner.save()
    play(begin(host, rival, partner), calls)
    [match] = download(browser_of(host))[key]
    assert (match["partner"], match["rivals"]) == ("مريم", ["Nerea", "Normal computer"])
