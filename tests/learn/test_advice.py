"""A hint agrees with its own figures, with the review, and with the buttons on the table."""

from random import Random
from statistics import fmean

import pytest

from games.bots.lineup import Lineup
from games.engine.calls import Call, Kind
from games.engine.talk import Phrase, spoken_now
from games.engine.view import view_of
from games.study import advice, convention, review
from games.study.advice import advise
from games.study.review import Verdict, judge
from games.table.actions import USUAL_BETS
from rooms.learn.screens.wording import reason_behind
from tests.games.bots.scenes import CUT, odd_play, scene

ME = Lineup(humans=frozenset({0}))


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 16)
    monkeypatch.setattr(advice, "ROUNDS", 2)


@pytest.mark.usefixtures("few_deals")
@pytest.mark.sweep
def test_after_any_history_the_call_the_reason_the_figure_and_the_review_agree():
    for _, view in Random(0).sample(list(odd_play(2, hands=30)), 30):
        humans = Lineup(humans=frozenset({view.seat}))
        hint = advise(view, humans)
        chance = fmean(hint.lances.values())
        assert hint.call.amount in (0, *USUAL_BETS)
        if hint.call.kind is Kind.QUIERO:
            assert chance >= convention.HOPELESS or hint.last_chance
        if hint.call.kind in (Kind.ENVIDO, Kind.ORDAGO):
            assert chance >= convention.FAVOURITE or hint.last_chance
        if not hint.defers:
            decision = judge(view, hint.call, humans)
            assert (decision.verdict, decision.lances) == (Verdict.SAME, hint.lances)
            assert decision.reason == reason_behind(view, hint)


@pytest.mark.parametrize(
    ("speaker", "answer", "cuts"),
    [(2, Phrase.CORTA, True), (2, Phrase.DALE_MUS, False), (1, Phrase.CORTA, False)],
)
def test_the_convention_is_to_cut_when_the_partner_says_so(speaker, answer, cuts):
    hand = scene({0: "7o 6o 5o 4o"}, "")
    view = view_of(hand, 0, talk=(spoken_now(hand, speaker, answer),))
    assert convention.is_worth_cutting(view, 0.4) is cuts


def test_only_a_near_tie_goes_to_the_conventional_call(monkeypatch):
    """Here refusing is made the convention, although the cards can hardly lose."""
    view = view_of(scene({0: "12o 12c 12e 12b"}, f"{CUT}, 0 paso, 1 ordago, 2 no_quiero"), 0)
    monkeypatch.setattr(convention, "VERY_STRONG", 1.1)
    assert advise(view).call.kind is Kind.QUIERO
    monkeypatch.setattr(advice, "NEAR_TIE", 1)
    assert advise(view).call.kind is Kind.NO_QUIERO


@pytest.mark.usefixtures("few_deals")
def test_a_discard_that_differs_only_in_suit_is_the_same_call():
    view = view_of(scene({0: "12o 12c 12e 3o"}, "0 mus, 1 mus, 2 mus, 3 mus"), 0)
    assert len(advise(view, ME).call.cards) == 1
    assert {judge(view, Call(0, Kind.DESCARTE, cards=(card,)), ME).verdict for card in view.cards} == {
        Verdict.SAME
    }


@pytest.mark.usefixtures("few_deals")
def test_a_bet_with_no_button_is_judged_too(monkeypatch):
    monkeypatch.setattr(review, "SECOND_LOOK", 150)
    view = view_of(scene({0: "7o 6o 5o 4o"}, CUT, score=(30, 5)), 0)
    assert judge(view, Call(0, Kind.ENVIDO, 37), ME).verdict is Verdict.MISTAKE
