"""The formula, par in words, the clubs' weeks, and scores that an earlier release stored."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from games.jobs import runner
from games.jobs.models import Job
from games.models import Review
from games.study.review import VERSION
from rooms.daily.models import Attempt, Day
from rooms.daily.scores import EDITION, decision_score
from rooms.daily.screens import wording
from tests.daily.attempts import MONDAY, SUNDAY, finish, give_up, start
from tests.daily.test_results import club_of, lines_on
from tests.jobs import finish_all


def game(*costs):
    return [SimpleNamespace(decisions=[SimpleNamespace(cost=cost)]) for cost in costs]


def week_on(page):
    return [
        (line.place, line.name.strip("\u2068\u2069"), line.days, line.total)
        for line in page.context["clubs"][0].week
    ]


def test_the_score_follows_the_mean_cost_whatever_the_length_of_the_game():
    assert decision_score(game(0.2, 0, 0, 0)) == decision_score(game(0.2, 0, 0, 0) * 6) == 27.7
    assert decision_score(game(0.1, *[0] * 24)) == 90.5
    assert (decision_score(game()), decision_score(game(0)), decision_score(game(1))) == (100, 100, 0)


@pytest.mark.parametrize(
    ("par", "words"),
    [
        (0, "very bad"),
        (0.2, "bad"),
        (0.39, "bad"),
        (0.4, "even"),
        (0.6, "even"),
        (0.8, "good"),
        (1, "very good"),
    ],
)
def test_par_is_said_in_words(par, words):
    assert wording.par_in_words(par) == f"The day’s cards were {words}."


def test_a_week_adds_up_the_five_best_days_from_monday(host, partner, rival, clock, browser_of):
    club_of(host, partner, rival)
    clock.set("2020-05-31T12:00Z")
    finish(partner, score=100)
    for day, score in enumerate((10, 90, 80, 20, 70, 60, 50), 1):
        clock.set(f"2020-06-0{day}T12:00Z")
        finish(host, score=score)
        if day > 5:
            finish(partner, score=95.5)
    give_up(start(rival))
    finish(rival, score=100, practising=SUNDAY.replace(month=6, day=2))
    page = browser_of(host).get("/daily/")
    assert week_on(page) == [(1, "Ane", 7, 350), (2, "Jon", 2, 191)]
    assert ("This week" in page.text, "350.0" in page.text) == (True, True)
    assert week_on(browser_of(host).get("/daily/2020-05-31/")) == [(1, "Jon", 1, 100)]


def test_a_week_tells_nothing_of_a_day_that_the_player_has_yet_to_finish(host, partner, clock, browser_of):
    club_of(host, partner)
    finish(partner, score=70)
    clock.set("2020-06-02T13:00Z")
    finish(partner, score=20)
    before = browser_of(host).get("/daily/")
    assert (week_on(before), "A day is added" in before.text) == ([(1, "Jon", 1, 70)], True)
    finish(host, score=90)
    after = browser_of(host).get("/daily/")
    assert (week_on(after), "A day is added" in after.text) == ([(1, "Ane", 1, 90), (1, "Jon", 2, 90)], False)


def test_older_scores_show_until_a_new_one_joins_their_week_and_are_then_made_again(
    host, partner, rival, clock, browser_of
):
    club_of(host, partner, rival)
    clock.set("2020-05-31T12:00Z")
    earlier = finish(host)
    clock.set("2020-06-01T12:00Z")
    finish(host), finish(partner)
    finish_all()
    made = dict(Attempt.objects.values_list("pk", "score"))
    Attempt.objects.update(score=1.5, edition=0)
    Review.objects.update(findings={"before": 0.5, "after": 1, "decisions": [], "version": VERSION - 1})
    page = browser_of(host).get("/daily/")
    assert week_on(page) == [(1, "Ane", 1, 1.5), (1, "Jon", 1, 1.5)]
    assert (page.context["field"].average, "daily-outdated" in page.text) == (1.5, True)

    newest = finish(rival)
    finish_all()
    page = browser_of(rival).get("/daily/")
    assert lines_on(page) == [[(1, "Nerea"), (None, "Ane"), (None, "Jon")]]
    assert (page.context["field"].scored, ">1.5" in page.text) == (0, False)

    finish_all()
    now = {one.pk: (one.score, one.edition) for one in Attempt.objects.exclude(pk=newest.pk)}
    assert now == {pk: (score, EDITION) for pk, score in made.items()} | {earlier.pk: (1.5, 0)}
    assert Review.objects.filter(findings__version=VERSION).count() == 3
    assert not Job.objects.exists()


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_result_does_not_wait_for_the_pars_of_games_that_nobody_played(host, rival, monkeypatch, gives_up):
    monkeypatch.setattr(runner.connection, "close", lambda: None)
    monkeypatch.setattr(runner, "TURN_SECONDS", 600)
    for back in range(20):
        practice = start(rival, practising=SUNDAY - timedelta(days=back))
        if gives_up:
            give_up(practice)
    attempt = finish(host)
    runner.run_next(), runner.run_next()
    assert Attempt.objects.get(pk=attempt.pk).score is not None
    assert [day.date for day in Day.objects.exclude(par=None)] == [MONDAY]
