"""Trying a decision again, the mistakes that come back, and the job that finds them."""

import json
import re
from datetime import UTC, datetime, timedelta
from importlib import import_module
from itertools import islice

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import reviews, services, store
from games.engine.senas import Sena
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.models import Match, Review
from games.reviews import save_review
from games.state.purpose import Purpose
from games.state.table import SentSena
from games.study import advice, review
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.daily.services import attempts as daily
from rooms.learn.models import Mistake, StudiedMatch
from rooms.learn.services import archive, background_reviews, mistake_queue
from rooms.services import membership
from tests.jobs import make_due
from tests.scripts import CUT, PASSES, QUIET, WIN, begin, go_on, play
from tests.tables import HANDS, NOON

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("in_process")]

#: Seat 0 holds three reyes, and accepts an órdago at Chica.
BLUNDER = f"{CUT}, {PASSES}, 0 paso, 1 ordago, 2 no_quiero, 0 quiero"


@pytest.fixture(autouse=True)
def _quick_reviews(monkeypatch, settings):
    settings.MUS_REVIEW_PERCENT = 10
    monkeypatch.setattr(advice, "DEALS", 60)
    monkeypatch.setattr(advice, "ROUNDS", 1)
    monkeypatch.setattr(review, "FIRST_LOOK", 40)
    monkeypatch.setattr(review, "SECOND_LOOK", 40)


def review_all():
    runner.finish(runner.enqueue(background_reviews.review_matches, "review-matches"))


def blunder(*players, **deal):
    match_id = play(begin(*players), BLUNDER, **deal).match_id
    review_all()
    return Mistake.objects.filter(studied__match=match_id, studied__player=players[0]).latest("event")


def retry_address(mistake, name="retry"):
    return reverse(name, args=[mistake.studied.match_id, mistake.hand_number, mistake.event])


def main_of(response):
    return re.search(r"<main.*</main>", response.text, re.DOTALL)[0]


@pytest.fixture
def mistake(host):
    return blunder(host)


@pytest.fixture
def at(monkeypatch):
    return lambda text: monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(text))


def test_the_question_is_the_same_whatever_was_hidden_and_whatever_was_answered(host, browser_of):
    seen, unseen = (2, Sena.CIEGO, (0,)), (1, Sena.DOS_ASES, (3,))
    first = blunder(host, senas=[seen, unseen])
    others = (HANDS[0], "3c 3e 7o 5o", "4e 5e 6e 7e", "2o 2c 10o 4c")
    refused = BLUNDER.replace("0 quiero", "0 no_quiero, 0 ordago, 1 quiero")
    second = play(begin(host), refused, senas=[seen], hands=others).match_id
    Match.objects.get(pk=second).seats.all().delete()
    for seat in first.studied.match.seats.all():
        seat.pk, seat.match_id = None, second
        seat.save()
    review_all()
    pages = [
        main_of(browser_of(host).get(reverse("retry", args=[match_id, 1, first.event]))).replace(
            f"/matches/{match_id}/", ""
        )
        for match_id in (first.studied.match_id, second)
    ]
    assert pages[0] == pages[1]
    assert re.findall(r'data-card="(\w+)"', pages[0]) == HANDS[0].split()
    assert pages[0].count('data-test="sena"') == 1
    assert re.findall(r"<td[^>]*>([^<]*)", pages[0]) == [
        *("No hay mus", "", "", ""),
        *("Paso", "Paso", "Paso", "Paso"),
        *("Paso", "Órdago", "No quiero", ""),
    ]
    assert 'id="outcome"' not in pages[0]


def test_a_sena_made_after_the_decision_is_not_shown(host, browser_of):
    table = play(begin(host), f"{CUT}, {PASSES}")
    store.add_sena(table, SentSena(2, Sena.CIEGO, 0, 5, (0,), NOON))
    go_on(store.load(table.match_id), "0 ordago, 1 quiero")
    review_all()
    found = archive.read(Match.objects.get(pk=table.match_id))
    addresses = [
        reverse("retry", args=[table.match_id, 1, one.event]) for one in found.reviews({1: 0})[1].decisions
    ]
    assert [browser_of(host).get(one).text.count('data-test="sena"') for one in addresses] == [0, 0, 1]


def test_the_review_links_each_decision_and_an_answer_is_marked_without_being_recorded(
    host, browser_of, mistake
):
    browser, answer = browser_of(host), retry_address(mistake, "retry-answer")
    assert f'href="{retry_address(mistake)}"' in browser.get(f"/matches/{mistake.studied.match_id}/").text
    assert "Correct!" in browser.get(answer, {"call": "no_quiero"}).text
    assert "Not quite. The answer: No quiero" in browser.get(answer, {"call": "quiero"}).text
    assert Mistake.objects.get(pk=mistake.pk).due_on is None


def test_a_call_that_neither_the_player_nor_the_coach_made_is_weighed(host, browser_of, mistake):
    passed = archive.read(mistake.studied.match).reviews({1: 0})[1].decisions[-2]
    address = reverse("retry-answer", args=[mistake.studied.match_id, 1, passed.event])
    marked = browser_of(host).get(address, {"call": "ordago"}).context["marked"]
    assert (passed.made.words, marked.decision.made.words) == ("paso", "ordago")


def test_tu_diras_is_offered_and_judged_only_while_a_computer_partner_can_still_answer(
    host, browser_of, mistake
):
    match_id = play(begin(host), f"{CUT}, {PASSES}, 0 paso, 1 ordago, 0 quiero").match_id
    review_all()
    event = archive.read(Match.objects.get(pk=match_id)).reviews({1: 0})[1].decisions[-1].event
    browser = browser_of(host)
    assert 'value="defer"' in browser.get(reverse("retry", args=[match_id, 1, event])).text
    assert (
        browser.get(reverse("retry-answer", args=[match_id, 1, event]), {"call": "defer"})
        .context["marked"]
        .right
    )
    assert 'value="defer"' not in browser.get(retry_address(mistake)).text
    assert browser.get(retry_address(mistake, "retry-answer"), {"call": "defer"}).status_code == 400


@pytest.mark.parametrize("call", ["", "mus", "envido 2", "descarte 12o", "x" * 5000])
def test_an_answer_that_cannot_be_given_asks_again_and_counts_for_nothing(host, browser_of, mistake, call):
    page = browser_of(host).post(reverse("mistake-answer", args=[mistake.pk]), {"call": call})
    assert page.status_code == 400
    assert 'role="alert"' in main_of(page)
    assert 'value="quiero"' in page.text
    assert Mistake.objects.get(pk=mistake.pk).due_on is None


def test_nobody_else_can_open_a_decision_or_a_mistake(host, rival, outsider, browser_of, client):
    mistake = blunder(host, rival)
    for browser in (browser_of(rival), browser_of(outsider), client):
        assert browser.get(retry_address(mistake)).status_code == 404
        assert browser.get(mistake.get_absolute_url()).status_code == 404
        answer = browser.post(reverse("mistake-answer", args=[mistake.pk]), {"call": "no_quiero"})
        assert answer.status_code == 404


def test_a_match_in_play_is_neither_reviewed_nor_open_to_try(host, browser_of):
    table = play(begin(host), QUIET)
    review_all()
    assert not Review.objects.exists()
    save_review(table.match_id, 1, 0, review.review_hand(store.played_hands(Match.objects.get())[1], 0))
    assert browser_of(host).get(reverse("retry", args=[table.match_id, 1, 1])).status_code == 404
    assert not StudiedMatch.objects.exists()


def test_a_daily_game_is_remembered_only_once_it_has_ended(host, browser_of):
    match_id = daily.play(host.pk).match_id
    table = play(store.load(match_id), QUIET)
    review_all()
    assert browser_of(host).get(reverse("retry", args=[match_id, 1, 1])).status_code == 403
    assert not StudiedMatch.objects.exists()
    play(table, BLUNDER)
    review_all()
    assert browser_of(host).get(mistake_queue.due(host).first().get_absolute_url()).status_code == 200


def test_a_mistake_comes_back_over_days_in_the_players_zone_until_it_is_right_three_times(
    host, browser_of, mistake, at
):
    Mistake.objects.exclude(pk=mistake.pk).delete()
    Player.objects.filter(pk=host.pk).update(time_zone="Pacific/Auckland")
    at("2030-06-01T11:00Z")
    browser = browser_of(host)

    def answer(call):
        return browser.post(reverse("mistake-answer", args=[mistake.pk]), {"call": call}, follow=True).text

    def due():
        return browser.get("/mistakes/").context["due"]

    assert "For today: 1" in browser.get("/").text
    assert "It comes back tomorrow." in answer("quiero")
    assert "It comes back tomorrow." in answer("no_quiero")
    assert "Next: 2 June." in browser.get("/mistakes/").text
    # Midnight in Auckland.
    at("2030-06-01T12:00Z")
    assert due() == 1
    assert "It comes back in 3 days." in answer("no_quiero")
    at("2030-06-04T11:59Z")
    assert due() == 0
    at("2030-06-04T12:00Z")
    assert "It comes back tomorrow." in answer("quiero")
    for day, told in ((5, "in 3 days"), (8, "in 7 days"), (15, "It will not come back.")):
        at(f"2030-06-{day:02}T12:00Z")
        assert due() == 1
        assert told in answer("no_quiero")
    at("2030-07-30T12:00Z")
    assert "You have put them all right." in browser.get("/mistakes/").text


def test_the_page_of_mistakes_says_why_it_is_empty(host, browser_of, client):
    assert "Finish a match" in client.get("/mistakes/").text
    assert Player.objects.count() == 1
    play(begin(host), BLUNDER)
    assert "1 match is waiting for its review." in browser_of(host).get("/mistakes/").text
    assert Job.objects.get().priority == Priority.IDLE
    review_all()
    Mistake.objects.all().delete()
    assert "found no mistake" in browser_of(host).get("/mistakes/").text


def test_a_visit_to_the_review_remembers_a_match_that_was_never_in_line(host, browser_of):
    match_id = play(begin(host), BLUNDER).match_id
    StudiedMatch.objects.all().delete()
    browser_of(host).get(reverse("review-progress", args=[match_id]))
    assert mistake_queue.due(host).exists()


def test_a_call_is_the_mistake_of_whoever_made_it(host, partner):
    mistake = blunder(host)
    hand = mistake.studied.match.hands.get()
    hand.authors[-1]["player"] = partner.pk
    hand.save()
    StudiedMatch.objects.update(version=0)
    review_all()
    assert not Mistake.objects.filter(pk=mistake.pk).exists()


def test_a_new_version_of_the_review_hides_mistakes_and_then_keeps_their_progress(host, mistake, monkeypatch):
    mistake_queue.record_answer(host, mistake, right=True)
    for module in (review, reviews, mistake_queue):
        monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    assert not mistake_queue.mistakes_of(host).exists()
    review_all()
    assert mistake_queue.mistakes_of(host).get(pk=mistake.pk).right_in_a_row == 1


def test_a_matchs_end_asks_for_the_job_unless_its_budget_is_nothing(
    host, rival, settings, django_capture_on_commit_callbacks
):
    for percent, jobs in ((0, []), (10, [Priority.IDLE])):
        settings.MUS_REVIEW_PERCENT = percent
        with django_capture_on_commit_callbacks(execute=True):
            play(begin(host, rival), WIN)
        assert list(Job.objects.values_list("priority", flat=True)) == jobs
    assert sorted(StudiedMatch.objects.values_list("player", flat=True)) == sorted([host.pk, rival.pk] * 2)


def test_a_turn_reviews_one_hand_and_then_rests_for_nine_times_as_long(host, monkeypatch, at):
    play(play(begin(host), QUIET), WIN)
    seconds = iter(range(0, 1000, 10))
    monkeypatch.setattr(background_reviews, "monotonic", lambda: next(seconds))
    monkeypatch.setattr(runner.connection, "close", lambda: None)
    at("2030-06-01T12:00Z")
    background_reviews.ask_for_reviews()
    turns = []
    while Job.objects.exists():
        make_due()
        runner.run_next()
        rests = [(job.due_at - timezone.now()).seconds for job in Job.objects.all()]
        turns.append((Review.objects.count(), *rests))
    assert turns == [(1, 60), (1, 30), (2, 60), (2, 30), (2,)]


def test_a_match_with_unknown_rules_does_not_hold_up_the_others(host):
    known, unknown = (play(begin(host), BLUNDER).match_id for _ in range(2))
    Match.objects.filter(pk=unknown).update(terms={"purpose": "from the future"})
    review_all()
    assert set(mistake_queue.due(host).values_list("studied__match", flat=True)) == {known}


def test_a_match_whose_record_is_damaged_does_not_hold_up_the_others(host):
    sound, damaged = (play(begin(host), BLUNDER) for _ in range(2))
    Match.objects.get(pk=damaged.match_id).hands.update(record={})
    review_all()
    assert list(Mistake.objects.values_list("studied__match", flat=True)) == [sound.match_id]


def test_a_daily_game_that_a_merge_made_practice_still_leaves_the_line(host):
    match_id = play(store.load(daily.play(host.pk).match_id), BLUNDER).match_id
    services.repurpose(match_id, Purpose.PRACTICE)
    assert len(list(islice(background_reviews.review_matches(Job()), 10))) == 1
    assert not mistake_queue.unreviewed().exists()


def test_a_match_left_before_any_hand_ended_is_not_kept_for_review(playing_room):
    membership.close(playing_room)
    assert Match.objects.get().ended_at
    assert not StudiedMatch.objects.exists()


def test_an_upgrade_puts_the_last_months_matches_in_line(host):
    recent, old = (play(begin(host), WIN).match_id for _ in range(2))
    Match.objects.filter(pk=old).update(ended_at=datetime.now(UTC) - timedelta(days=31))
    StudiedMatch.objects.all().delete()
    import_module("rooms.learn.migrations.0002_recent_matches").queue_recent_matches(apps, None)
    assert [one.match_id for one in mistake_queue.unreviewed()] == [recent]


def test_progress_is_exported_follows_a_merge_and_goes_with_a_deletion(host, rival, outsider, browser_of):
    mistake = blunder(host, rival)
    mistake_queue.record_answer(host, mistake, right=True)
    exported = json.loads(export_of(host))["mistakes"]
    assert (mistake.event, 1) in [(one["event"], one["right_in_a_row"]) for one in exported]
    merge(host, outsider)
    assert mistake_queue.mistakes_of(outsider).get(pk=mistake.pk).right_in_a_row == 1
    assert browser_of(outsider).get(mistake.get_absolute_url()).status_code == 200
    erase(outsider)
    assert not Mistake.objects.filter(pk=mistake.pk).exists()
    assert list(StudiedMatch.objects.values_list("player", flat=True)) == [rival.pk]


def test_merging_two_who_played_each_other_keeps_only_the_mistakes_of_the_seat_that_stays(
    host, rival, browser_of
):
    mistake = blunder(host, rival)
    merge(host, rival)
    review_all()
    assert StudiedMatch.objects.get().player == rival
    assert not Mistake.objects.filter(pk=mistake.pk).exists()
