import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import BoundedSemaphore

import pytest
from django.urls import reverse
from django.utils import timezone

from games import pacer, services, store
from games.engine import play
from games.engine.hand import start
from games.engine.match import Rules, first_hand
from games.engine.view import view_of
from games.models import Hand, Match
from games.runtime import worker_views
from games.state import lesson
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Setup
from games.study.advice import advise
from games.table.frames import frames_since
from games.table.sight import sight_of
from rooms.common import workers
from rooms.learn.screens.wording import hint_for
from rooms.models import Room
from rooms.services import membership
from tests.tables import after, redeal, say, varied_call


def ask(browser, table, prompt=None):
    return browser.post(reverse("hint", args=[table.match_id]), {"prompt": prompt or table.prompt})


def hints(table):
    return Hand.objects.get(match=table.match_id, number=1).hints


@pytest.fixture
def solo(host):
    room = membership.play_computer(host, Setup())
    room.refresh_from_db()
    return redeal(room.match_id)


@pytest.mark.usefixtures("in_process")
def test_a_hint_gives_a_call_with_its_reason_and_marks_the_match(solo, host, browser_of):
    browser = browser_of(host)
    first, again = ask(browser, solo), ask(browser, solo)
    assert first.context["button"] in solo.view(0).legal
    assert "Your pair&#x27;s chances: Grande" in first.text
    assert again.text == first.text
    table = say(solo.match_id, "0 no_hay_mus")
    assert "no achievement" in first.text
    assert "no achievement" not in ask(browser, table).text
    assert hints(solo) == [[0, 0], [0, 1]]


@pytest.mark.usefixtures("in_process")
def test_tu_diras_is_advised_only_while_its_button_is_there(solo, host, browser_of):
    hands = ("1o 1c 4o 5o", "11o 11c 4e 5e", "12o 12c 12e 4c", "10o 10c 4b 5b")
    redeal(solo.match_id, hands=hands, score=(25, 10))
    services.change_stored(
        solo.match_id, lambda table, _: after(table, "0 no_hay_mus", "0 paso", "1 envido 2")
    )
    table = services.send_computer_sena(store.load(solo.match_id), 2)
    assert ask(browser_of(host), table).context["button"] == "defer"
    table = services.defer(table, host.pk, table.prompt)
    assert ask(browser_of(host), table).context["button"] != "defer"


def test_a_hint_comes_from_another_process_while_a_review_holds_the_analyst(solo, host, browser_of, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as threads:
        threads.submit(workers.long_work.run, Path.read_text, pipe)
        with pipe.open("w"):
            assert ask(browser_of(host), solo).context["button"] in solo.view(0).legal
    assert workers.hints.run(os.getpid) not in (os.getpid(), workers.long_work.run(os.getpid))


def test_a_hint_that_fails_or_comes_too_late_marks_nothing(solo, host, browser_of, monkeypatch):
    monkeypatch.setattr(workers.hints, "_places", BoundedSemaphore(0))
    assert "The server is busy" in ask(browser_of(host), solo).text
    monkeypatch.setattr(workers.hints, "run", lambda *_, **__: say(solo.match_id, "0 mus"))
    assert "moved on" in ask(browser_of(host), solo).text
    assert hints(solo) == []


@pytest.mark.parametrize("times", [[11], [9, 11]], ids=["in the queue", "while it is worked out"])
def test_a_hint_that_its_worker_finishes_after_the_page_gave_up_marks_nothing(
    solo, host, browser_of, monkeypatch, times
):
    monkeypatch.setattr(worker_views, "monotonic", iter(times).__next__)
    monkeypatch.setattr(workers.hints, "run", lambda *_, **__: None)
    answer = browser_of(host).post(
        reverse("hint", args=[solo.match_id]), {"prompt": solo.prompt}, **{worker_views._DEADLINE: 10}
    )
    assert ("The server is busy" in answer.text, hints(solo)) == (True, [])


def test_only_a_player_at_their_own_table_wakes_the_coach(solo, host, outsider, browser_of, monkeypatch):
    woken = []
    monkeypatch.setattr(workers.hints, "wake", lambda: woken.append(True))
    for player, times in ((outsider, 0), (host, 1)):
        browser_of(player).post(reverse("wake-coach", args=[solo.match_id]))
        assert len(woken) == times


def test_a_hint_that_is_refused_marks_nothing(solo, host, outsider, browser_of, client):
    assert [ask(browser, solo).status_code for browser in (browser_of(outsider), client)] == [403, 403]
    table = say(solo.match_id, "0 mus")
    assert "moved on" in ask(browser_of(host), table, solo.prompt).text
    assert "not your turn" in ask(browser_of(host), table).text
    assert hints(solo) == []


def test_there_are_no_hints_at_a_table_with_other_people(playing_room, host, browser_of):
    table, browser = redeal(playing_room.match_id), browser_of(host)
    assert 'data-test="hint"' not in browser.get(playing_room.get_absolute_url()).text
    assert ask(browser, table).status_code == 403
    with pytest.raises(TableRefusedError):
        services.take_hint(table.match_id, host.pk, table.prompt)


def test_advice_is_legal_and_explained_in_every_phase(monkeypatch):
    monkeypatch.setattr("games.study.advice.DEALS", 8)
    rng, phases = Random(1), set()
    while len(phases) < 6:
        hand = first_hand(Rules(reyes=4), rng)
        while not hand.over:
            if hand.phase not in phases or rng.random() < 0.1:
                advice = advise(view := view_of(hand, hand.to_act[0]))
                play.check(hand, advice.call)
                assert hint_for(view, advice).reason.endswith(".")
                phases.add(hand.phase)
            hand = play.apply(hand, varied_call(hand, rng), rng.choice)


def start_lesson(browser):
    browser.post(reverse("lesson"))
    return store.load(Match.objects.filter(lesson=True).latest("pk").pk)


def test_the_guided_game_is_three_hands_with_a_note_and_one_call_at_each_step(host, browser_of):
    table, notes = start_lesson(browser_of(host)), []
    while not table.closed:
        now = timezone.now()
        if step := pacer.next_step(table, {host.pk: now.replace(year=now.year + 4)}, now):
            table = pacer.take(table, step)
            continue
        regions = frames_since(sight_of(table, 0, 0, None), 0)[-1].regions
        notes.append(regions["lesson"].text)
        if table.hand.over:
            table = services.get_ready(table, host.pk, table.prompt)
        else:
            [offer] = [offer for offer in regions["actions"].offers if offer.due]
            words = " ".join([offer.button.call, *regions["actions"].due.cards])
            table = services.call(table, host.pk, table.prompt, words)
    assert (table.hand_number, table.winner) == (3, 0)
    assert len(set(notes)) == len(notes) == 17
    assert [(sent.seat, sent.sena) for sent in table.senas] == [(2, "duples")]


def test_the_prepared_hands_are_what_the_guide_says_they_are():
    first, second, third = (hand.strengths() for hand in lesson.HANDS)
    assert (first[0].ranks, first[0].points) == ((12, 11, 7, 7), 34)
    assert sum(held.pares > 0 for held in first) == 2
    assert (second[0].ranks, [held.has_juego for held in second]) == (
        (12, 12, 12, 1),
        [True, False, False, False],
    )
    assert [held.pares.name for held in third] == ["PAR", "NONE", "DUPLES", "MEDIAS"]
    assert not start(lesson.HANDS[0].deal).strengths()[0].has_juego


def test_the_guided_game_refuses_a_call_off_its_script(host, browser_of):
    table = start_lesson(browser_of(host))
    with pytest.raises(TableRefusedError) as refused:
        say(table.match_id, "0 no_hay_mus")
    assert refused.value.refusal is TableRefusal.OFF_THE_LESSON


def test_the_guided_game_resumes_and_costs_no_match_or_setting(solo, host, browser_of):
    browser = browser_of(host)
    say(solo.match_id, "0 mus")
    begun = say(start_lesson(browser).match_id, "0 mus")
    assert start_lesson(browser).hand == begun.hand
    onward = browser.post(reverse("after-lesson"))["HX-Redirect"]
    assert onward == Room.objects.get(match=solo.match_id).get_absolute_url()
    host.refresh_from_db()
    assert not store.load(solo.match_id).ended
    assert not host.last_setup

    browser.post(reverse("play-computer"), {"give_up": solo.match_id})
    assert not store.load(begun.match_id).ended
    assert not Match.objects.latest("pk").lesson
