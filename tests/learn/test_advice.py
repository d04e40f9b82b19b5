"""A hint agrees with its own figures, with the review, and with the buttons on the table."""

from io import StringIO
from random import Random
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind
from games.engine.senas import Sena
from games.engine.talk import Phrase, spoken_now
from games.engine.view import view_of
from games.study import advice, audit, convention, review
from games.study.advice import Reason, advise
from games.study.review import Verdict, judge
from games.table.actions import USUAL_BETS
from tests.games.bots.scenes import CUT, odd_play, scene

SAYS_AHEAD = {Reason.VALUE, Reason.LIE_LOW, Reason.SLIGHT_EDGE, Reason.FAVOURITE, Reason.TOO_RISKY}
SAYS_BEHIND = {Reason.BLUFF, Reason.TOO_WEAK, Reason.WORTH_THE_PRICE, Reason.BEATEN, Reason.DENY_RIVALS}
ME = Lineup(humans=frozenset({0}))


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 16)
    monkeypatch.setattr(advice, "ROUNDS", 2)


@pytest.mark.usefixtures("few_deals")
@pytest.mark.sweep
def test_after_any_history_the_call_the_reason_the_figure_and_the_review_agree():
    reasons = set()
    for _, view in Random(0).sample(list(odd_play(2, hands=30)), 30):
        humans = Lineup(humans=frozenset({view.seat}))
        hint = advise(view, humans)
        chance = fmean(hint.lances.values())
        assert hint.reason not in (SAYS_BEHIND if chance >= 0.5 else SAYS_AHEAD)
        assert hint.call.amount in (0, *USUAL_BETS)
        if hint.call.kind is Kind.QUIERO:
            assert chance >= convention.HOPELESS or convention.deje_loses(view)
        if not hint.defers:
            decision = judge(view, hint.call, humans)
            assert (decision.verdict, decision.lances) == (Verdict.SAME, hint.lances)
        reasons.add(hint.reason)
    assert reasons & SAYS_AHEAD
    assert reasons & SAYS_BEHIND


@pytest.mark.usefixtures("few_deals")
def test_a_bluff_is_set_beside_the_plain_call_and_not_beside_another_bluff(monkeypatch):
    view, bluff = view_of(scene({0: "7o 6o 5o 4o"}, "0 no_hay_mus"), 0), Choice(Call(0, Kind.ENVIDO, 2))
    trials = advice.weigh(view, ME)[1]
    monkeypatch.setattr(advice, "weigh", lambda *_, **__: (bluff, trials))
    monkeypatch.setattr(advice, "runner_up", lambda *_: Choice(Call(0, Kind.ORDAGO)))
    hint = advise(view, ME)
    assert (hint.reason, hint.runner_up.choice.call.kind) == (Reason.BLUFF, Kind.PASO)


@pytest.mark.parametrize(
    ("kind", "ahead", "behind"),
    [
        (Kind.MUS, Reason.LET_OTHERS_CUT, Reason.IMPROVE),
        (Kind.NO_HAY_MUS, Reason.PLAY_THESE, Reason.WORTH_KEEPING),
    ],
)
def test_a_pair_stands_well_only_if_its_figures_say_so_however_good_the_hand(kind, ahead, behind):
    view = view_of(scene({0: "12o 12c 12e 1o"}, ""), 0)
    assert [advice.reason_for(view, Call(0, kind), chance) for chance in (0.55, 0.25)] == [ahead, behind]


@pytest.mark.parametrize(
    ("speaker", "answer", "cuts"),
    [(2, Phrase.CORTA, True), (2, Phrase.DALE_MUS, False), (1, Phrase.CORTA, False)],
)
def test_the_convention_is_to_cut_when_the_partner_says_so(speaker, answer, cuts):
    hand = scene({0: "7o 6o 5o 4o"}, "")
    view = view_of(hand, 0, talk=(spoken_now(hand, speaker, answer),))
    assert convention.is_worth_cutting(view, 0.4) is cuts


@pytest.mark.usefixtures("few_deals")
def test_only_a_near_tie_goes_to_the_conventional_call(monkeypatch):
    """Here refusing is made the convention, although the rivals are about to go out."""
    view = view_of(scene({0: "12o 12c 11o 4o"}, f"{CUT}, 0 paso, 1 ordago, 2 no_quiero", score=(0, 38)), 0)
    monkeypatch.setattr(convention, "FAVOURITE", 1.1)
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


def test_the_audit_catches_a_hopeless_quiero_and_passes_the_hint(monkeypatch):
    monkeypatch.setattr(audit, "DECIDING", 100)
    view = view_of(scene({0: "4o 1o 1c 2o"}, f"{CUT}, 0 paso, 1 ordago, 2 no_quiero"), 0)
    view = replace(view, senas=((), (), (Sena.TRES_ASES,), ()))
    hint = advise(view, ME)
    good, bad = (
        audit.check(view, ME, one, 0, seed=1) for one in (hint, replace(hint, call=Call(0, Kind.QUIERO)))
    )
    assert (good.better, good.accepts_with_no_chance) == ((), False)
    assert ([one.call for one in bad.better], bad.accepts_with_no_chance) == ([hint.call], True)


@pytest.mark.usefixtures("few_deals")
@pytest.mark.sweep
def test_the_benchmark_fails_hints_that_lose(monkeypatch):
    def rash(view, humans):
        hint = advise(view, humans)
        return replace(hint, call=Call(view.seat, Kind.ENVIDO, 40)) if Kind.ENVIDO in view.legal else hint

    monkeypatch.setattr(audit, "advise", rash)
    monkeypatch.setattr(audit, "SCREENING", 20)
    monkeypatch.setattr(audit, "DECIDING", 100)
    output = StringIO()
    with pytest.raises(CommandError, match="clearly lose"):
        call_command("benchmark_hints", positions=6, stdout=output)
    assert "| 6 hints |" in output.getvalue()
