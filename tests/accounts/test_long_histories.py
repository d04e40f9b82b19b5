"""Merging and deletion as jobs: half-way, cut short, and asked for twice."""

import re
from itertools import count

import pytest
from django.db import transaction
from django.test import Client

from accounts import links, zones
from accounts.models import Player
from games.jobs import runner
from games.jobs.models import Job
from games.models import Hand, Match, Share
from games.state.table import Setup
from mus_site.personal_data.erasure import begin_erasing, erase
from mus_site.personal_data.merge import begin_merging, merge
from rooms.services import chat, membership
from stats import careers
from stats.careers import totals_of
from tests.factories import PlayerFactory
from tests.jobs import finish_all, steps_then_kill, transactions
from tests.scripts import LOSE, WIN, begin, play, rebuilt, statistics

pytestmark = pytest.mark.sweep

BEGINNINGS = {"erase": lambda source, target: begin_erasing(source), "merge": begin_merging}
WHOLE = {"erase": lambda source, target: erase(source), "merge": merge}


@pytest.fixture
def history(host, rival, outsider):
    for players, calls in (((host, rival), WIN), ((outsider, rival), LOSE), ((host,), WIN)):
        play(begin(*players), calls)
    play(begin(host, outsider, rival), WIN)
    membership.play_computer(host, Setup())


@pytest.fixture
def all_are_long(monkeypatch):
    monkeypatch.setattr(runner, "AT_ONCE", 2)


def stored():
    hands = list(Hand.objects.order_by("pk").values_list("dealt_to", "authors"))
    return statistics(), hands, list(Player.objects.order_by("pk").values_list("pk", flat=True))


@pytest.mark.parametrize("kind", BEGINNINGS)
def test_a_kill_after_any_step_changes_nothing_in_the_end(history, host, outsider, kind):
    BEGINNINGS[kind](host, outsider)
    outcomes = []
    for steps in count():
        with transaction.atomic():
            cut_short = steps_then_kill(steps)
            finish_all()
            outcomes.append(stored())
            transaction.set_rollback(True)
        if not cut_short:
            break
    assert (len(outcomes) > 5, outcomes) == (True, outcomes[:1] * len(outcomes))
    finish_all()
    assert statistics() == rebuilt()


@pytest.mark.parametrize("kind", WHOLE)
def test_no_transaction_grows_with_the_history(rival, kind):
    largest = []
    for matches in (2, 8):
        source, target = PlayerFactory(), PlayerFactory()
        for _ in range(matches):
            play(begin(source, rival), LOSE)
        with transactions() as found:
            WHOLE[kind](source, target)
        largest.append([max(column) for column in zip(*found, strict=True)])
    assert largest[1] == largest[0]


def test_a_career_is_read_unlocked_and_keeps_a_hand_that_ends_meanwhile(history, host):
    recount = careers._Recount(host.pk)
    play(begin(host), WIN)
    live = statistics()
    assert (recount.store(), statistics()) == (True, live)


def test_a_career_whose_earlier_results_changed_meanwhile_is_read_again(history, host, outsider):
    recount = careers._Recount(host.pk)
    outsider.hand_results.filter(pk=outsider.hand_results.earliest("at").pk).update(player=host)
    assert not recount.store()


def test_a_deletion_shuts_out_every_device_at_once_and_each_sees_the_progress(
    all_are_long, history, room, host, rival, browser_of
):
    secret, devices = links.create(host), [browser_of(host), browser_of(host)]
    chat.say(room.pk, host.pk, "Aupa!")
    Share.objects.create(match=Match.objects.earliest("pk"), creator=host)
    for device in (*devices, devices[0]):
        assert 'data-test="job"' in device.post("/profile/delete/", follow=True).text
        assert device.get("/profile/").context["player"] is None
    assert (Job.objects.count(), links.owner_of(secret)) == (1, None)
    assert (Share.objects.count(), room.messages.count(), room.members.count()) == (0, 0, 0)
    assert not re.search(r"\bAne\b", browser_of(rival).get("/stats/").text)

    finish_all()
    assert "Nothing is stored" in devices[1].get("/profile/delete/").text
    assert not Player.objects.filter(pk=host.pk).exists()


def test_whoever_plays_during_their_deletion_starts_afresh(all_are_long, history, host, browser_of):
    browser = browser_of(host)
    browser.post("/profile/delete/")
    table = browser.post("/play/").url
    finish_all()
    assert (browser.get(table).status_code, browser.get("/profile/").context["player"] != host) == (200, True)


def test_a_player_plays_on_during_a_merge(all_are_long, history, host, outsider, browser_of):
    link, laptop, phone = f"/link/{links.create(outsider)}/", browser_of(host), browser_of(outsider)
    table = membership.own_table(host, lesson=False).get_absolute_url()
    for _ in range(2):
        assert "Combining your results" in laptop.post(link, {"choice": "combine"}, follow=True).text
    assert (Job.objects.count(), 'data-viewer="0"' in laptop.get(table).text) == (1, True)
    assert 'data-test="job"' in phone.get("/stats/").text
    assert phone.get("/profile/export/").url == "/profile/combining/"

    steps_then_kill(3)
    play(begin(outsider), WIN)
    finish_all()
    assert "This device is signed in" in laptop.get("/profile/combining/", follow=True).text
    assert (totals_of(outsider).overall("matches", "played"), statistics()) == (5, rebuilt())


def test_a_new_device_signs_in_to_a_long_history_at_once(monkeypatch, history, host):
    monkeypatch.setattr(careers, "adding_up", None)
    device = Client()
    device.post("/preferences/", {"deck": "french"})
    zones.move_to(Player.objects.latest("pk"), "Europe/Madrid")
    assert (device.post(f"/link/{links.create(host)}/").url, Job.objects.count()) == ("/profile/", 0)


@pytest.mark.parametrize("kind", BEGINNINGS)
def test_a_player_who_goes_during_a_merge_takes_both_histories_along(history, host, outsider, partner, kind):
    begin_merging(host, outsider)
    steps_then_kill(3)
    runner.finish(BEGINNINGS[kind](outsider, partner))
    assert (Job.objects.count(), Player.objects.filter(pk__in=[host.pk, outsider.pk]).count()) == (0, 0)
    assert totals_of(partner).overall("matches", "played") == (4 if kind == "merge" else 0)
    assert statistics() == rebuilt()


def test_two_players_are_never_combined_into_each_other(host, outsider):
    assert begin_merging(host, outsider)
    assert (begin_merging(outsider, host), begin_erasing(host)) == (None, None)
