import json
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from games import services, store
from games.models import Share
from rooms.common.rates import spend
from rooms.learn import limits
from rooms.services import membership
from tests.tables import HANDS, redeal, say

THROWN = {"1o", "5o", "4o", "10c"}


def replay_of(match_id, number=1):
    return reverse("replay", args=[match_id, number])


def cards_by_step(response):
    film = response.context["film"]
    pages = ("".join(film["markup"][digest] for digest in step["regions"].values()) for step in film["steps"])
    return [set(re.findall(r'data-card="(\w+)"', page)) for page in pages]


def senders(response):
    return [step["gesture"][0] for step in response.context["film"]["steps"] if step["gesture"]]


def shared_link(browser, match_id, number):
    browser.post(reverse("share", args=[match_id, number]))
    return Share.objects.get(hand_number=number).get_absolute_url()


def test_a_replay_has_a_step_for_every_call_and_ends_on_the_count(finished, host, browser_of):
    response = browser_of(host).get(replay_of(finished))
    steps, hand = response.context["steps"], store.load(finished).previous
    assert sum(step.kind == "called" for step in steps) == len(hand.calls)
    assert [steps[0].text, steps[-1].kind] == ["New hand. Mano: You", "counted"]
    assert (steps[-1].regions["score-0"].piedras, steps[-1].regions["score-1"].piedras) == hand.score


def test_a_seat_sees_its_own_cards_until_the_count_and_all_cards_up_shows_every_deal(
    finished, host, browser_of
):
    browser = browser_of(host)
    as_seat_three = cards_by_step(browser.get(replay_of(finished), {"seat": 3}))
    assert as_seat_three[0] == set(HANDS[3].split())
    assert sorted({len(cards) for cards in as_seat_three}) == [4, 16]
    all_up = cards_by_step(browser.get(replay_of(finished), {"cards": "up"}))
    assert all_up[0] == set(" ".join(HANDS).split())
    assert all_up[-1].isdisjoint(THROWN)


@pytest.mark.parametrize("view", [{}, {"cards": "up"}, {"seat": 1}, {"seat": 2}])
def test_until_the_match_ends_a_replay_hides_discards_and_unseen_senas(in_play, host, browser_of, view):
    response = browser_of(host).get(replay_of(in_play), view)
    assert response.context["steps"][0].text.endswith("No hay mus")
    assert THROWN.isdisjoint(set().union(*cards_by_step(response)))
    assert senders(response) == []


def test_a_sena_shows_to_those_who_saw_it_and_to_all_once_the_match_ends(in_play, players, browser_of):
    assert senders(browser_of(players[3]).get(replay_of(in_play))) == [1]
    services.close(in_play)
    assert senders(browser_of(players[0]).get(replay_of(in_play))) == [2]
    assert senders(browser_of(players[0]).get(replay_of(in_play), {"cards": "up"})) == [2, 1]


def test_a_link_made_during_the_match_does_not_give_away_its_creators_senas(
    in_play, rival, browser_of, client
):
    response = client.get(shared_link(browser_of(rival), in_play, 1), {"cards": "up"})
    assert senders(response) == []
    assert THROWN.isdisjoint(set().union(*cards_by_step(response)))


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_hand_that_was_not_finished_is_never_reachable(in_play, host, browser_of, client, abandoned):
    browser = browser_of(host)
    if abandoned:
        services.close(in_play)
    assert browser.get(replay_of(in_play, 2)).status_code == 404
    assert browser.post(reverse("share", args=[in_play, 2])).status_code == 404
    link = shared_link(browser, in_play, Share.WHOLE_MATCH)
    assert [client.get(f"{link}{number}/").status_code for number in (0, 1, 2)] == [404, 200, 404]
    download = browser.get(reverse("download-match", args=[in_play]))
    assert download.status_code == (200 if abandoned else 409)
    assert download.content.count(b'"hands"') == abandoned


@pytest.mark.parametrize("name", ["review", "review-progress", "download-match"])
def test_a_match_is_closed_to_those_who_had_no_part_in_it(finished, outsider, browser_of, client, name):
    for browser in (browser_of(outsider), client):
        assert browser.get(reverse(name, args=[finished])).status_code == 404
        assert browser.get(replay_of(finished)).status_code == 404
        assert browser.post(reverse("share", args=[finished, 1])).status_code == 404


def test_a_watcher_can_replay_but_not_share(in_play, playing_room, outsider, browser_of):
    membership.join(playing_room.pk, outsider, watch=True)
    browser = browser_of(outsider)
    assert senders(browser.get(replay_of(in_play), {"cards": "up"})) == []
    assert browser.post(reverse("share", args=[in_play, 1])).status_code == 403


def test_a_player_who_has_left_the_room_keeps_their_hands(finished, playing_room, rival, browser_of):
    membership.leave(playing_room.pk, rival.pk)
    assert browser_of(rival).get(replay_of(finished)).status_code == 200


def test_a_link_to_a_hand_has_a_preview_and_opens_no_other_hand(finished, host, browser_of, client):
    host.name = '"><b>Ane'
    host.save()
    link = shared_link(browser_of(host), finished, 2)
    page = client.get(link).text
    assert 'og:title" content="A hand of Mus: &quot;&gt;&lt;b&gt;Ane and Jon against Nerea and Iker"' in page
    assert "<b>Ane" not in page
    assert client.get(f"{link}1/").status_code == 404


def test_only_its_creator_revokes_a_link_and_a_new_one_is_different(
    finished, host, rival, browser_of, client
):
    link, revoke = shared_link(browser_of(host), finished, 1), reverse("revoke-share", args=[finished, 1])
    browser_of(rival).post(revoke)
    assert client.get(link).status_code == 200
    browser_of(host).post(revoke)
    assert "revoked" in client.get(link).text
    assert shared_link(browser_of(host), finished, 1) != link


def test_a_link_goes_with_its_creator_and_the_replay_outlives_them(finished, host, rival, browser_of, client):
    link = shared_link(browser_of(host), finished, Share.WHOLE_MATCH)
    host.delete()
    assert client.get(link).status_code == 404
    assert "Ane" not in browser_of(rival).get(replay_of(finished)).context["names"]


def test_links_are_rate_limited(finished, host, browser_of):
    while spend(limits.NEW_SHARES, host.pk):
        pass
    assert browser_of(host).post(reverse("share", args=[finished, 1])).status_code == 429


@pytest.mark.parametrize("query", [{"seat": "4"}, {"seat": "-1"}, {"at": "x"}, {"at": "9" * 5000}])
def test_a_bad_address_is_explained(finished, host, browser_of, query):
    response = browser_of(host).get(replay_of(finished), query)
    assert response.status_code == 400
    assert "should be a number" in response.text


def test_the_download_is_accepted_by_mus_replay(finished, host, browser_of, tmp_path):
    records, output = tmp_path / "match.jsonl", StringIO()
    records.write_bytes(browser_of(host).get(reverse("download-match", args=[finished])).content)
    call_command("replay", str(records), "--json", stdout=output)
    lines = [json.loads(line) for line in output.getvalue().splitlines()]
    score = list(store.load(finished).hand.score)
    assert [(line["score"], line["winner"], line["to_act"]) for line in lines] == [
        (score, None, []),
        (score, 0, []),
    ]


def test_numbers_too_large_for_the_database_find_nothing(finished, host, browser_of):
    browser, huge = browser_of(host), 10**30
    assert browser.get(reverse("review", args=[huge])).status_code == 404
    assert browser.get(replay_of(finished, huge)).status_code == 404
    assert browser.post(reverse("hint", args=[huge])).status_code == 403
    assert browser.post(reverse("revoke-share", args=[finished, huge])).status_code == 302


def test_the_count_links_to_its_replay_beside_the_table(playing_room, host, browser_of):
    redeal(playing_room.match_id)
    say(playing_room.match_id, "0 no_hay_mus", "0 ordago", "1 quiero")
    page = browser_of(host).get(playing_room.get_absolute_url()).text
    assert f'href="{replay_of(playing_room.match_id)}" target="_blank"' in page


@pytest.mark.parametrize("name", ["share", "revoke-share"])
def test_making_or_revoking_a_link_comes_back_to_the_same_step(finished, host, browser_of, name):
    place = "?seat=2&cards=up&at=5&then=1"
    response = browser_of(host).post(reverse(name, args=[finished, 1]) + place + "&next=/elsewhere/")
    assert response["Location"] == f"{replay_of(finished)}{place}#sharing"


def test_every_step_has_an_address_even_a_sena(finished, host, browser_of):
    def opened(**place):
        return browser_of(host).get(replay_of(finished), {"cards": "up", **place}).context["film"]

    steps = opened()["steps"]
    events = [step["event"] for step in steps]
    for index in (index for index, step in enumerate(steps) if step["gesture"] or index < 3):
        assert opened(at=events[index], then=index - events.index(events[index]))["start"] == index
    assert events[opened(at=0, then=99)["start"]] == 0
