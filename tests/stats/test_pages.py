import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import zones
from accounts.models import Player
from games import services
from games.state.table import Exit
from stats import achievements, overview, sample
from stats.careers import totals_of
from tests.factories import PlayerFactory
from tests.scripts import CUT, LOSE, QUIET, WIN, begin, play

PAGES = ("/stats/", "/achievements/", "/profile/", "/stats/partners/", "/stats/rivals/")


def test_a_new_visitor_is_invited_and_nothing_is_stored(client, db):
    page = client.get("/stats/").text
    assert ("no-statistics" in page, "matches-won" in page) == (True, False)
    assert "First vaca" in client.get("/achievements/").text
    assert (client.get("/profile/").status_code, Player.objects.count()) == (200, 0)


def test_a_player_sees_their_own_results_and_nobody_elses(host, rival, outsider, browser_of):
    Player.objects.filter(pk=rival.pk).update(name="<b>Nerea</b>")
    table = play(play(begin(host, rival), QUIET), WIN)

    page = browser_of(host).get("/stats/").text
    assert 'data-test="matches-won">1<' in page
    assert "Won 4–5 by órdago" in page
    assert f'data-test="review" href="/matches/{table.match_id}/"' in page
    assert ("&lt;b&gt;Nerea" in page, "<b>Nerea" in page) == (True, False)
    assert "Lost 5–4 by órdago" in browser_of(rival).get("/stats/").text
    assert "no-statistics" in browser_of(outsider).get(f"/stats/?player={host.pk}").text
    assert 'data-test="unlocked"' not in browser_of(outsider).get("/achievements/").text


def test_three_matches_lead_and_the_rest_is_folded(host, browser_of):
    for _ in range(5):
        play(begin(host), WIN)
    page = browser_of(host).get("/stats/").text
    in_view = re.sub(r"<details.*?</details>", "", page, flags=re.DOTALL)
    assert [part.count('data-test="recent-match"') for part in (in_view, page)] == [3, 5]
    assert ("win-streak" in in_view, "next-achievement" in in_view) == (True, True)
    assert ("Is the deal fair?" in in_view, "Is the deal fair?" in page) == (False, True)


def test_the_next_achievement_is_the_nearest_and_never_a_streak_that_has_ended(clock, host, browser_of):
    def next_one():
        context = browser_of(host).get("/stats/").context
        return context["achievement"].key, context["progress"]

    clock.set("2020-06-10T12:00Z")
    for _ in range(2):
        play(begin(host), WIN)
    assert next_one() == ("wins_3", 2)
    play(play(begin(host), QUIET), LOSE)
    assert next_one() == ("days_3", 1)
    clock.set("2020-06-20T12:00Z")
    assert next_one() == ("first_vaca", 0)


def test_somebody_with_every_achievement_is_told_so(host, browser_of, monkeypatch):
    play(begin(host), WIN)
    earned = {key: achievements.ACHIEVEMENTS[key] for key in totals_of(host).earned}
    for module in (achievements, overview):
        monkeypatch.setattr(module, "ACHIEVEMENTS", earned)
    assert f"Unlocked: {len(earned)} of {len(earned)}" in browser_of(host).get("/stats/").text


def test_a_match_that_others_are_still_playing_has_no_review(host, rival, browser_of):
    services.depart(play(begin(host, rival), CUT).match_id, host.pk, Exit.LEFT)
    page = browser_of(host).get("/stats/").text
    assert ("Left unfinished" in page, 'data-test="review"' in page) == (True, False)


def test_an_achievement_shows_its_progress_and_its_date_in_the_players_zone(clock, host, browser_of):
    zones.move_to(host, "Europe/Madrid")
    clock.set("2020-06-10T22:30Z")
    play(begin(host), WIN)
    page = browser_of(host).get("/achievements/").text
    assert ("Unlocked on 11 June 2020" in page, "1 of 2,000" in page) == (True, True)


def test_the_pages_are_private_and_their_drawings_survive_a_decimal_comma(host, browser_of):
    for calls in (WIN, LOSE, LOSE):
        play(play(begin(host), QUIET), calls)
    for path in PAGES:
        response = browser_of(host).get(path, headers={"accept-language": "es"})
        assert response["X-Robots-Tag"] == "noindex"
        assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))
        assert not re.search(r' (c?[xy][12]?|width|value)="\d+,\d', response.text)


def test_every_partner_can_be_reached(host, browser_of):
    friends = PlayerFactory.create_batch(9)
    for friend in friends:
        play(begin(host, None, friend), WIN)
    browser = browser_of(host)
    assert "/stats/partners/" in browser.get("/stats/").text
    everyone = browser.get("/stats/partners/?page=nonsense").text
    assert all(friend.name in everyone for friend in friends)


def test_a_long_history_takes_as_many_queries_as_a_short_one(host, rival, outsider, browser_of):
    play(begin(host, rival), WIN)
    sample.copy_history(host, outsider, 60)
    browsers = [browser_of(host), browser_of(outsider)]

    def queries(browser, path):
        with CaptureQueriesContext(connection) as captured:
            browser.get(path)
        return len(captured)

    assert 'data-test="matches-won">60<' in browsers[1].get("/stats/").text
    browsers[0].get("/stats/")
    assert len({tuple(queries(browser, path) for path in PAGES) for browser in browsers}) == 1
