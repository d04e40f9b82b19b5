from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job, Priority
from tests.jobs import make_due

pytestmark = pytest.mark.django_db
DONE = []


@runner.register("test-counting")
def counting(job):
    while job.state["next"] < job.state["until"]:
        yield job.state["until"] - job.state["next"]
        if job.state["next"] == job.state.get("fails_at"):
            raise ValueError
        DONE.append(job.state["next"])
        job.state["next"] += 1


@runner.register("test-taken-over")
def taken_over(job):
    yield 2
    Job.objects.update(runner="another")
    yield 1
    DONE.append("too far")


@runner.register("test-outlasting-its-lease")
def outlasting_its_lease(job):
    Job.objects.update(runner="another")
    job.state["next"] += 1
    yield 1


@runner.register("test-interrupted")
def interrupted(job):
    yield 2
    count_to(1, priority=Priority.AWAITED)
    yield 1
    DONE.append("last")


@pytest.fixture(autouse=True)
def _in_one_connection(monkeypatch):
    DONE.clear()
    monkeypatch.setattr(runner.connection, "close", lambda: None)


def count_to(until, key="count", **state):
    return runner.enqueue(counting, key, next=0, until=until, **state)


def test_a_small_job_is_done_at_once_and_a_large_one_is_left_untouched():
    assert (runner.run_if_small(count_to(3)), DONE, runner.any_due()) == (True, [0, 1, 2], False)
    assert (runner.run_if_small(count_to(runner.AT_ONCE + 1)), len(DONE), runner.any_due()) == (
        False,
        3,
        True,
    )


def test_asking_again_starts_nothing():
    assert count_to(3).pk == count_to(9).pk
    runner.run_next()
    assert (DONE, Job.objects.count()) == ([0, 1, 2], 0)


def test_a_job_is_left_to_its_runner_until_the_lease_runs_out():
    job = count_to(2)
    Job.objects.update(runner="killed", due_at=timezone.now() + runner.LEASE)
    runner.run_next()
    assert (runner.run_if_small(job), DONE) == (False, [])
    make_due()
    runner.run_next()
    assert DONE == [0, 1]


def test_a_clock_that_was_stepped_back_holds_up_no_job():
    count_to(1)
    Job.objects.update(due_at=timezone.now() + timedelta(minutes=10))
    assert runner.any_due()


def test_a_runner_stops_when_another_has_taken_over(monkeypatch):
    monkeypatch.setattr(runner, "SAVE_SECONDS", -1)
    assert (runner.run_if_small(runner.enqueue(taken_over, "key")), DONE) == (False, [])


def test_a_step_that_outlasts_its_lease_still_counts(monkeypatch):
    monkeypatch.setattr(runner, "TURN_SECONDS", -1)
    runner.enqueue(outlasting_its_lease, "key", next=0)
    runner.run_next()
    assert (Job.objects.values_list("state", "runner").get(), runner.any_due()) == (
        ({"next": 1}, "another"),
        False,
    )


def test_a_failure_waits_for_later_and_holds_up_no_other_job(caplog):
    count_to(2, fails_at=0), count_to(1, key="other")
    runner.run_next(), runner.run_next()
    assert (DONE, Job.objects.get().key, runner.any_due()) == ([0], "count", False)
    assert "tried again" in caplog.text


def test_jobs_take_turns(monkeypatch):
    monkeypatch.setattr(runner, "TURN_SECONDS", -1)
    count_to(5), count_to(7, key="other")
    runner.run_next(), runner.run_next()
    assert list(Job.objects.order_by("pk").values_list("total", flat=True)) == [5, 7]


def test_the_most_urgent_job_goes_first_and_asking_again_can_only_raise_a_job():
    count_to(1, "idle", priority=Priority.IDLE), count_to(1, "ordinary")
    for priority in (Priority.IDLE, Priority.AWAITED, Priority.IDLE):
        count_to(1, "raised", priority=priority)
    for left in (["idle", "ordinary"], ["idle"], []):
        runner.run_next()
        assert sorted(Job.objects.values_list("key", flat=True)) == left


def test_a_turn_ends_when_a_more_urgent_job_falls_due():
    runner.enqueue(interrupted, "key")
    runner.run_next(), runner.run_next()
    assert (DONE, Job.objects.get().key) == ([0], "key")


@pytest.mark.django_db(transaction=True)
def test_each_step_is_followed_by_a_rest_outside_any_transaction(monkeypatch):
    rests = []
    monkeypatch.setattr(runner, "sleep", lambda seconds: rests.append(runner.connection.in_atomic_block))
    runner.finish(count_to(3))
    assert rests == [False] * 3


def test_the_progress_is_shown_until_the_job_is_done(client):
    job = count_to(4)
    Job.objects.update(total=4, left=1)
    assert "75% done" in client.get(job.get_absolute_url()).text
    runner.finish(job)
    assert client.get(job.get_absolute_url())["HX-Refresh"] == "true"
