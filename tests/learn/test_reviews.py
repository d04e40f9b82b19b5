import os
import re
from datetime import UTC, datetime
from io import StringIO
from itertools import count
from threading import BoundedSemaphore

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from msgspec.structs import replace

from games import services
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.match import Rules, Standing
from games.engine.record import replay
from games.engine.senas import Sena
from games.engine.tally import NO_TALLIES
from games.lab import review_calibration
from games.models import Match, Review
from games.runtime.workers import BusyError
from games.state.table import Author, SentSena, Source
from games.study import advice, review
from games.study.played import PlayedHand
from games.study.review import Decision, Gap, HandReview, Verdict, key_moments, review_hand
from games.table.remarks import Remark
from rooms.common import workers
from rooms.common.rates import spend
from rooms.learn import limits
from rooms.learn.services import archive
from rooms.learn.views import reviews
from tests.tables import say

PASO, BET = Call(0, Kind.PASO), Call(0, Kind.ENVIDO, 2)


def played(hands, calls, draws="", senas=(), source=Source.PLAYER):
    record = {"reyes": 8, "target": 40, "mano": 0, "score": [20, 20], "hands": hands, "draws": draws}
    hand = replay(record | {"calls": calls.split(",")})
    return PlayedHand(
        number=1,
        rules=Rules(),
        hand=hand,
        dealt_to=(1, None, None, None),
        authors=(Author(source, 1),) * len(hand.calls),
        senas=senas,
        standing=Standing(),
        tallies=NO_TALLIES,
    )


def sena(seat, made, after_call, seen_by):
    return SentSena(seat, made, 1, after_call, seen_by, datetime(2030, 1, 1, tzinfo=UTC))


def with_a_draw(others, thrown, drawn, senas=()):
    discards = ",".join(f"{seat} descarte {card}" for seat, card in enumerate(thrown.split(), 1))
    calls = f"0 mus,1 mus,2 mus,3 mus,{discards},0 descarte 4o,0 no_hay_mus,0 paso,1 ordago,0 quiero"
    return played(["12o 11o 7o 4o", *others], calls, f"12c {drawn}", senas)


def decision(size, error, hard=BET, chance=0.5):
    gap = Gap(BET, size, error)
    return Decision(
        1, Phase.GRANDE, (), (0, 0), None, PASO, {Phase.GRANDE: chance}, replace(gap, call=hard), gap
    )


def test_a_review_is_blind_to_what_the_player_could_not_see(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 50)
    monkeypatch.setattr(advice, "ROUNDS", 1)
    monkeypatch.setattr(review, "FIRST_LOOK", 12)
    monkeypatch.setattr(review, "SECOND_LOOK", 16)
    lost = with_a_draw(["12e 12b 3o 4c", "1o 5c 6c 7c", "1c 5e 6e 7e"], "4c 5c 5e", "3c 4e 4b")
    others = ["1o 1c 5c 4c", "12e 12b 3o 7c", "10c 10e 6e 7e"]
    unseen, too_late = sena(1, Sena.DOS_ASES, 8, (3,)), sena(2, Sena.DUPLES, 12, (0,))
    won = with_a_draw(others, "5c 7c 6e", "6b 3e 5b", (unseen, too_late))
    assert (lost.hand.winner, won.hand.winner) == (1, 0)
    decisions = review_hand(lost, 0).decisions
    assert len(decisions) == 5
    assert review_hand(won, 0).decisions == decisions

    told = review_hand(replace(won, senas=(sena(2, Sena.DUPLES, 11, (0,)),)), 0).decisions
    assert told[:-1] == decisions[:-1]
    assert told[-1].lances != decisions[-1].lances


def test_a_review_starts_from_the_view_that_the_seat_had_at_the_table(in_play, players):
    table = say(in_play, "1 no_hay_mus")
    services.send_sena(table, players[2].pk, Sena.CIEGO)
    live = say(in_play, "1 ordago")
    say(in_play, "0 quiero")
    hand = archive.read(Match.objects.get(pk=in_play)).hand(2)
    assert live.view(0).senas != live.view(1).senas
    assert [hand.view(hand.states()[2], seat) for seat in range(4)] == [live.view(seat) for seat in range(4)]


def test_the_calibration_benchmark_fails_estimates_that_are_off(monkeypatch):
    monkeypatch.setattr(review_calibration, "chances_at", lambda view: {view.phase: 0.99})
    output = StringIO()
    with pytest.raises(CommandError, match="more than 4 points"):
        call_command("benchmark_review", decisions=40, stdout=output)
    assert "| 40 | 99.0% |" in output.getvalue()


def test_accepting_an_ordago_on_nothing_is_a_mistake_even_when_it_wins():
    hands = ["7o 6o 5o 4o", "7c 5c 4c 1c", "1o 2o 4e 5e", "6e 5b 4b 1b"]
    found = review_hand(played(hands, "0 no_hay_mus,0 paso,1 ordago,2 no_quiero,0 quiero"), 0)
    gamble = found.decisions[-1]
    assert found.after == 1
    assert (gamble.verdict, gamble.hard.call.kind) == (Verdict.MISTAKE, Kind.NO_QUIERO)
    assert gamble.lances[Phase.GRANDE] < 0.3
    assert key_moments([(1, found)])[0] == (1, gamble)


def test_a_stand_ins_calls_are_not_held_against_the_player():
    hands = ["7o 6o 5o 4o", "7c 5c 4c 1c", "1o 2o 4e 5e", "6e 5b 4b 1b"]
    hand = played(hands, "0 no_hay_mus,0 ordago,1 quiero", source=Source.STAND_IN)
    assert review_hand(hand, 0).decisions == ()


@pytest.mark.parametrize(
    ("size", "error", "verdict"),
    [
        (0.20, 0.07, Verdict.CLOSE),
        (0.20, 0.06, Verdict.MISTAKE),
        (0.02, 0.001, Verdict.SLIP),
        (0.001, 0.0, Verdict.CLOSE),
        (-0.05, 0.01, Verdict.BETTER),
    ],
)
def test_a_mistake_is_a_large_gap_well_beyond_the_noise(size, error, verdict):
    assert decision(size, error).verdict is verdict


@pytest.mark.parametrize("size", [0.403, -0.403])
def test_a_large_gap_that_is_lost_in_the_noise_is_never_called_small(size):
    large, small = (Remark(1, "", decision(gap, 0.2)).judgement for gap in (size, size / 100))
    assert large.endswith("but cannot tell which call was better.")
    assert small.endswith("but yours does about as well.")


@pytest.mark.parametrize(
    ("size", "error", "figures"),
    [
        (0.07, 0.01, "40% with your call, and 47% with “Envido 2”."),
        (-0.07, 0.01, "40% with your call, and 33% with “Envido 2”."),
        (0.07, 0.05, "40%."),
    ],
)
def test_a_verdict_gives_the_other_calls_chance_only_if_the_gap_is_sure(size, error, figures):
    remark = Remark(1, "", replace(decision(size, error), chance=0.4))
    assert remark.figures == f"Your pair's chance at Grande: 50%. To win the game: {figures}"


def test_a_verdict_gives_its_reason_before_its_figures():
    hands = ["12o 12c 11o 11c", "7c 5c 4c 1c", "12e 11e 10e 7e", "6e 5b 4b 1b"]
    calls = "0 no_hay_mus,0 paso,1 paso,2 paso,3 paso,0 paso,1 ordago,2 no_quiero,0 quiero"
    told = Remark(1, "", review_hand(played(hands, calls), 0).decisions[-1]).told
    assert told.startswith(
        "With two caballos, almost any hand beats you at Chica. Refuse: better to give them 1 than the game. "
        "The coach would have chosen “No quiero”. Your pair's chance at Chica: "
    )


def test_key_moments_are_mistakes_and_then_close_calls_with_much_at_stake():
    mistake, noise, slip = decision(0.04, 0.001), decision(0.3, 0.2), decision(0.02, 0.001)
    brave, obvious = decision(-0.2, 0.01, PASO), decision(-0.4, 0.01, PASO, chance=0.01)
    found = HandReview(0.5, 0.5, (obvious, noise, slip, brave, mistake))
    assert [one for _, one in key_moments([(1, found)])] == [mistake, brave, slip]


@pytest.mark.usefixtures("in_process")
def test_a_review_is_stored_and_then_the_same_on_every_visit(finished, host, browser_of, monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 20)
    monkeypatch.setattr(review, "FIRST_LOOK", 20)
    monkeypatch.setattr(review, "SECOND_LOOK", 20)
    browser, address = browser_of(host), reverse("review", args=[finished])
    assert 'data-test="reviewing"' in browser.get(address).text
    while "HX-Refresh" not in browser.get(reverse("review-progress", args=[finished])):
        pass
    first = browser.get(address)
    assert len(first.context["moments"]) == 3
    assert first.context["strokes"][-1].y2 == "0.00%"

    monkeypatch.setattr(workers.long_work, "run", None)
    steps = browser.get(reverse("replay", args=[finished, 2])).context["steps"]
    assert [step.text for step in steps if step.remark] == ["You: Quiero"]
    assert browser.get(address).context["reviewed"] == first.context["reviewed"]
    for language in ("es", "eu", "fr"):
        chart = re.search(
            r'class="chart".*?</svg>', browser.get(address, HTTP_ACCEPT_LANGUAGE=language).text, re.S
        )
        assert not re.search(r'="[\d.]*,\d', chart[0])


@pytest.mark.usefixtures("in_process")
def test_an_outdated_review_is_shown_nowhere_and_is_made_again(finished, host, browser_of, monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 8)
    monkeypatch.setattr(review, "FIRST_LOOK", 8)
    monkeypatch.setattr(review, "SECOND_LOOK", 8)
    browser, address = browser_of(host), reverse("review", args=[finished])

    def reviewed():
        while "HX-Refresh" not in browser.get(reverse("review-progress", args=[finished])):
            pass
        return browser.get(address).context["reviewed"]

    right = reviewed()
    for row in Review.objects.all():
        row.findings = {"before": 0.01, "after": 0.01, "decisions": row.findings["decisions"]}
        row.save()
    assert 'data-test="reviewing"' in browser.get(address).text
    assert not any(
        step.remark for step in browser.get(reverse("replay", args=[finished, 2])).context["steps"]
    )
    assert reviewed() == right


@pytest.mark.usefixtures("in_process")
def test_the_chart_and_the_cards_come_at_once_and_each_hand_as_it_is_reviewed(
    finished, host, browser_of, monkeypatch
):
    monkeypatch.setattr(advice, "DEALS", 8)
    monkeypatch.setattr(review, "SECOND_LOOK", 8)
    monkeypatch.setattr(reviews, "monotonic", count(step=reviews.SECONDS_A_REQUEST * 0.6).__next__)
    browser, progress = browser_of(host), reverse("review-progress", args=[finished])
    page = browser.get(reverse("review", args=[finished]))
    assert [stroke.number for stroke in page.context["strokes"]] == [1, 2]
    assert page.text.count('data-test="pending"') == 2
    held = [played.hand.cards[0] for played in archive.read(Match.objects.get(pk=finished)).hands.values()]
    assert sorted(re.findall(r'data-card="(\w+)"', page.text)) == sorted(held[0] + held[1])
    assert f"{progress}?from=1" in page.text

    first = browser.get(progress, {"from": 1}).text
    assert re.findall(r'id="remarks-(\d)"', first) == ["1"]
    assert f"{progress}?from=2" in first
    last = browser.get(progress, {"from": 2})
    assert re.findall(r'id="remarks-(\d)"', last.text) == ["2"]
    assert 'data-test="moments"' in last.text
    assert [replace(one, key_moment=False) for one in last.context["strokes"]] == page.context["strokes"]

    other_tab = browser.get(progress, {"from": 1}).text
    assert re.findall(r'id="remarks-(\d)"', other_tab) == ["1", "2"]
    assert browser.get(progress, {"from": "x"}).status_code == 400


def test_no_review_is_made_while_the_match_lasts(in_play, host, browser_of):
    browser = browser_of(host)
    browser.get(reverse("review-progress", args=[in_play]))
    assert "open when the match ends" in browser.get(reverse("review", args=[in_play])).text
    assert not Review.objects.exists()


@pytest.mark.parametrize("cause", ["queue", "rate"])
def test_a_review_waits_its_turn_when_there_are_too_many(finished, host, browser_of, monkeypatch, cause):
    if cause == "queue":
        monkeypatch.setattr(workers.long_work, "_places", BoundedSemaphore(0))
    while cause == "rate" and spend(limits.REVIEWED_HANDS, host.pk):
        pass
    assert "The server is busy" in browser_of(host).get(reverse("review-progress", args=[finished])).text
    assert not Review.objects.exists()


def test_the_analyst_is_another_process_and_is_replaced_if_it_dies():
    first = workers.long_work.run(os.getpid)
    with pytest.raises(BusyError):
        workers.long_work.run(os._exit, 1)
    assert workers.long_work.run(os.getpid) not in (first, os.getpid())
