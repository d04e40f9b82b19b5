"""One attempt a day, by the player's own date."""

from datetime import date, timedelta

import pytest
from limits import RateLimitItemPerMinute

from accounts import zones
from accounts.models import Player
from games import services, store
from games.models import Match
from games.state.table import Setup
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.daily import days, limits
from rooms.daily.models import Attempt
from rooms.daily.services import attempts as daily
from rooms.models import Room
from rooms.pages import overview
from rooms.services import matches, membership
from rooms.state import snapshot
from stats.careers import totals_of
from stats.totals import Dailies
from tests.daily.attempts import MONDAY, SUNDAY, finish, give_up, go_through, start
from tests.races import at_once
from tests.rooms.life import page_of
from tests.scripts import LOSE, QUIET, WIN, begin, play, rebuilt, statistics, unlocked


def travel(player, zone):
    zones.move_to(player, zone)
    player.refresh_from_db()


def streak(player):
    return totals_of(player).dailies.running(days.today_in(player.time_zone))


def test_it_is_one_game_to_30_against_hard_and_can_be_resumed(host, browser_of):
    browser = browser_of(host)
    table = browser.post("/daily/play/").url
    attempt = go_through(Attempt.objects.get(), QUIET)
    setup = store.load(attempt.match_id).setup
    assert (setup.rules.target, setup.rules.length, setup.level) == (30, "game", "hard")
    assert browser.post("/daily/play/").url == table
    assert f'href="{table}" data-test="play-daily"' in browser.get("/daily/").text
    page = browser.get(table).text
    assert ('data-test="hint"' in page, "data-watch" in page, "one time in five" in page) == (
        False,
        False,
        True,
    )
    assert Match.objects.count() == 1


def test_two_taps_at_once_deal_one_game(transactional_db, host):
    at_once(*[lambda: start(host)] * 3)
    assert (Attempt.objects.count(), Match.objects.count()) == (1, 1)


def test_giving_up_asks_first_and_counts_as_the_attempt_even_before_a_call(host, browser_of):
    attempt, browser = start(host), browser_of(host)
    room = daily.table_of(attempt)
    assert "your only attempt" in page_of(snapshot.load(room.pk), host.pk)
    assert "Given up" in browser.post(f"/r/{room.code}/leave/", follow=True).text
    assert browser.post("/daily/play/").url == attempt.get_absolute_url()
    assert 'data-test="play-daily"' not in browser.get("/daily/").text
    assert (Match.objects.count(), streak(host)) == (1, 0)


def test_there_is_no_rematch_and_no_way_back_to_a_lobby(host, browser_of):
    attempt = finish(host)
    room = daily.table_of(attempt)
    with pytest.raises(RefusedError) as refused:
        matches.ask_for_rematch(room.pk, host.pk)
    assert refused.value.reason is refusals.ONE_ATTEMPT
    with pytest.raises(RefusedError):
        matches.change_partners(room.pk, host.pk)
    services.close(attempt.match_id)
    page = browser_of(host).post(f"/r/{room.code}/rematch/", follow=True).text
    assert ('data-test="rematch"' in page, attempt.get_absolute_url() in page) == (False, True)
    assert Match.objects.count() == 1


def test_it_neither_takes_the_place_of_a_paused_match_nor_loses_its_own(host):
    play(begin(host), WIN)
    paused = membership.play_computer(host, Setup())
    paused.refresh_from_db()
    play(store.load(paused.match_id), QUIET)
    attempt = go_through(start(host), QUIET)
    assert [table.room for table in overview.tables_of(host)] == [paused] == [membership.match_at_stake(host)]

    go_through(attempt, LOSE)
    assert (store.load(paused.match_id).ended, totals_of(host).wins.current) == (False, 1)
    practice = go_through(start(host, SUNDAY), QUIET)
    assert membership.play_computer(host, Setup()) == paused
    assert not store.load(practice.match_id).ended


def test_a_room_that_is_older_than_purposes_is_still_the_players_own(host):
    room = membership.play_computer(host, Setup())
    Room.objects.update(setup={})
    assert list(membership.own_tables(host.pk, lesson=False)) == [room]


@pytest.mark.parametrize(
    ("zone", "midnight", "day"),
    [
        ("Europe/Madrid", "2020-03-28T23:00Z", date(2020, 3, 29)),
        # That day had 23 hours, and the last of summer time 25.
        ("Europe/Madrid", "2020-03-29T22:00Z", date(2020, 3, 30)),
        ("Europe/Madrid", "2020-10-24T22:00Z", date(2020, 10, 25)),
        ("Europe/Madrid", "2020-10-25T23:00Z", date(2020, 10, 26)),
        ("America/Boise", "2020-06-02T06:00Z", date(2020, 6, 2)),
    ],
)
def test_the_next_game_comes_at_the_players_own_midnight(host, clock, zone, midnight, day):
    travel(host, zone)
    clock.set(midnight)
    clock.now -= timedelta(seconds=30)
    before = finish(host)
    assert start(host) == before
    clock.set(midnight)
    assert (before.day_id, finish(host).day_id, streak(host)) == (day - timedelta(days=1), day, 2)


def test_a_game_that_runs_past_midnight_is_still_its_own_days(host, clock, browser_of):
    monday = go_through(start(host), QUIET)
    clock.set("2020-06-02T00:01Z")
    assert 'data-test="daily-unfinished"' in browser_of(host).get("/daily/").text
    assert start(host, practising=MONDAY) == monday
    tuesday = finish(host)
    assert (tuesday.day_id, streak(host)) == (date(2020, 6, 2), 1)
    assert (go_through(monday, WIN).day_id, streak(host)) == (MONDAY, 2)


def test_a_journey_gives_no_second_attempt(host, clock):
    clock.set("2020-06-01T10:30Z")
    played = []
    for zone in ("Europe/Madrid", "Pacific/Kiritimati", "America/Boise", "Pacific/Pago_Pago", "Asia/Tokyo"):
        travel(host, zone)
        if (attempt := start(host)).playing:
            go_through(attempt, WIN)
        played.append((attempt.day_id.day, attempt.playing))
    assert played == [(1, True), (2, True), (1, False), (31, True), (1, False)]
    assert streak(host) == 3


def test_a_day_that_was_practised_gives_no_attempt_further_west(host, clock):
    clock.set("2020-06-01T03:00Z")
    practice = finish(host, practising=SUNDAY)
    travel(host, "America/Boise")
    assert (start(host), Attempt.objects.count()) == (practice, 1)


def test_no_zone_has_a_day_that_has_not_begun_anywhere_or_is_over_everywhere(clock):
    for time, dates in (
        ("2020-06-01T09:59Z", {SUNDAY, MONDAY}),
        ("2020-06-01T12:00Z", {MONDAY, date(2020, 6, 2)}),
    ):
        clock.set(time)
        assert set(map(days.today_in, zones.known_zones())) == dates
        assert days.is_over_everywhere(SUNDAY) == (SUNDAY not in dates)


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", 2), ("Mars/Olympus", 1), ("", 1)])
def test_a_first_game_goes_by_the_zone_that_comes_with_it(db, client, zone, day):
    assert f'datetime="2020-06-0{day}"' in client.get("/daily/", {"zone": zone}).text
    assert not Player.objects.exists()
    client.post("/daily/play/", {"zone": zone})
    assert Attempt.objects.get().day_id == date(2020, 6, day)


@pytest.mark.parametrize(
    ("day", "status", "words"),
    [
        ("2020-06-01", 400, "Only a past day"),
        ("2020-06-03", 400, "Only a past day"),
        ("2019-06-01", 404, "one year"),
        ("2020-02-30", 404, "not a date"),
    ],
)
def test_only_the_last_years_days_can_be_practised(host, browser_of, day, status, words):
    answer = browser_of(host).post(f"/daily/{day}/practice/")
    assert (answer.status_code, words in answer.text, Attempt.objects.count()) == (status, True, 0)


def test_practice_has_that_days_cards_and_counts_for_nothing(host, rival, clock, browser_of):
    cards = store.load(start(rival).match_id).hand
    clock.set("2020-06-02T12:00Z")
    practice = start(host, MONDAY)
    assert store.load(practice.match_id).hand == cards
    assert "Practice" in page_of(snapshot.load(daily.table_of(practice).pk), host.pk)
    go_through(practice, WIN)
    assert (totals_of(host).counts, unlocked(host), streak(host)) == ({}, set(), 0)
    page = browser_of(host).get("/daily/2020-06-01/").text
    assert 'data-day="2020-06-01" class="practice"' in page
    assert "Practice · Won by órdago" in page
    assert start(host, MONDAY) != practice


def test_it_has_its_own_line_in_the_statistics_and_a_rebuild_agrees(host, clock, browser_of):
    for day, calls in ((1, WIN), (2, LOSE), (4, WIN)):
        clock.set(f"2020-06-0{day}T12:00Z")
        finish(host, calls)
    clock.set("2020-06-05T12:00Z")
    give_up(go_through(start(host), QUIET))
    [(name, (games, *_))] = browser_of(host).get("/stats/").context["by_company"]
    assert (name, games.won, games.played) == ("The daily game", 2, 4)
    assert (streak(host), totals_of(host).dailies.best) == (1, 2)
    assert {"daily_first", "beat_hard"} <= unlocked(host)
    assert statistics() == rebuilt()


def test_a_streak_joins_days_in_any_order_and_lapses_after_one_without_a_game():
    dailies = Dailies()
    for day in (5, 1, 2, 4, 4, 3):
        dailies.add(date(2020, 6, day))
    assert [dailies.running(date(2020, 6, day)) for day in (4, 5, 6, 7)] == [5, 5, 5, 0]


def test_starting_games_has_a_limit(host, browser_of, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", RateLimitItemPerMinute(1, 10, namespace="few"))
    assert [browser_of(host).post("/daily/play/").status_code for _ in range(2)] == [302, 429]


def test_its_table_explains_nothing_that_it_lacks(host, browser_of):
    lacking = ("This rival is looking", "Watch the rival", "Answer your partner", 'describedby="watchers"')
    for room, shown in (
        (membership.play_computer(host, Setup()), True),
        (daily.table_of(start(host)), False),
    ):
        page = browser_of(host).get(room.get_absolute_url()).text
        assert [words in page for words in lacking] == [shown] * len(lacking)
