"""Merging, deletion and idle tables."""

import pytest

from games import store
from games.jobs.models import Job
from games.models import Match
from games.state.purpose import Purpose
from mus_site.personal_data.erasure import begin_erasing, erase
from mus_site.personal_data.merge import begin_merging, merge
from rooms.clubs.services import clubs, members
from rooms.daily.models import Attempt
from rooms.daily.screens import club_tables, other_players
from rooms.daily.services import attempts as daily
from rooms.maintenance import scheduler
from rooms.models import Room
from rooms.state import snapshot
from stats.careers import totals_of
from tests.daily.attempts import MONDAY, finish, go_through, start
from tests.jobs import finish_all, steps_then_kill
from tests.scripts import LOSE, QUIET, WIN, rebuilt, statistics


def record_of(player):
    totals = totals_of(player)
    return totals.count("matches.daily.played"), totals.count("matches.daily.won"), totals.dailies.best


@pytest.mark.parametrize("first_stays", [True, False])
def test_a_merge_of_two_who_both_played_today_keeps_the_first_attempt(host, rival, outsider, first_stays):
    first, second = finish(host, LOSE), finish(rival, WIN)
    source, target = (rival, host) if first_stays else (host, rival)
    merge(source, target)
    assert list(target.daily_attempts.order_by("pk").values_list("pk", "practice")) == [
        (first.pk, False),
        (second.pk, True),
    ]
    assert (start(target), record_of(target)) == (first, (1, 0, 1))
    others = other_players.field_of(finish(outsider))
    assert (others.size, others.won) == (1, 0)
    assert statistics() == rebuilt()


def test_the_first_attempt_stays_even_if_it_is_unfinished_and_both_can_be_played_on(host, rival):
    first, second = go_through(start(rival), QUIET), go_through(start(host), QUIET)
    merge(rival, host)
    known = snapshot.load(daily.table_of(second).pk)
    assert known.setup.purpose is known.table.setup.purpose is Purpose.PRACTICE
    assert known.table.dealer == store.load(first.match_id).dealer
    go_through(second, WIN)
    assert (start(host), record_of(host)) == (first, (0, 0, 0))
    assert (go_through(first, LOSE).outcome, record_of(host)) == ("lost", (1, 0, 1))


def test_a_merge_joins_two_streaks_and_survives_kills(host, rival, clock):
    for day, players in enumerate(([host], [rival], [rival, host], [host]), 1):
        clock.set(f"2020-06-0{day}T12:00Z")
        for player in players:
            finish(player)
    Job.objects.all().delete()
    begin_merging(rival, host)
    steps = 1
    while steps_then_kill(steps):
        steps += 1
    assert (record_of(host), host.daily_attempts.count()) == ((4, 4, 4), 5)


def test_a_game_that_a_newer_version_stored_does_not_hold_up_a_merge(host, rival):
    first, second = finish(host), finish(rival)
    Match.objects.filter(pk=second.match_id).update(terms={"purpose": "weekly"})
    merge(rival, host)
    assert (list(host.daily_attempts.filter(practice=False)), host.daily_attempts.count()) == ([first], 2)


def test_a_deleted_player_leaves_the_clubs_table_at_once_and_then_the_figures(host, rival):
    members.join(clubs.found(host, "Los del fondo").pk, rival, "Nerea")
    kept = finish(host)
    finish(rival)
    begin_erasing(rival)
    [table] = club_tables.tables_for(host, MONDAY)
    assert [line.attempt for line in table.lines] == [kept]
    finish_all()
    assert (list(Attempt.objects.all()), Match.objects.count()) == ([kept], 1)


def test_a_player_may_be_deleted_while_their_game_is_being_scored(host):
    go_through(start(host), QUIET, WIN)
    Job.objects.filter(key__startswith="daily-par").delete()
    assert steps_then_kill(1)
    erase(host)
    finish_all()
    assert (Job.objects.count(), Attempt.objects.count(), Match.objects.count()) == (0, 0, 0)


def test_a_game_left_until_its_table_closes_was_given_up(host, clock):
    attempt = go_through(start(host), QUIET)
    Room.objects.update(active_at=clock.read())
    clock.set("2020-09-01T12:00Z")
    scheduler.close_idle_rooms()
    attempt.refresh_from_db()
    assert attempt.outcome == "given_up"


def test_a_new_game_closes_the_tables_of_finished_ones_alone(host, clock):
    finished = finish(host)
    clock.set("2020-06-02T12:00Z")
    paused = start(host)
    clock.set("2020-06-03T12:00Z")
    start(host)
    assert (daily.table_of(finished), daily.table_of(paused).closed) == (None, False)
    assert Attempt.objects.get(pk=finished.pk).outcome == "won"
