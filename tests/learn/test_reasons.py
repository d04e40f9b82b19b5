"""A reason is true of its position, and agrees with the percentage beside it, whatever that is."""

import re
from random import Random

import msgspec
import pytest
from django.utils import translation

from games.engine.calls import Kind
from games.engine.lances import Phase, best_seat
from games.engine.seats import pair_of, partner_of, rivals_of
from games.engine.senas import true_senas
from games.study import convention
from games.study.reasons import Fact, Plan, Reason, reason_for
from games.table import reasons
from games.table.reason_sentences import FACTS, FALLS_SHORT, NO_CHANCE, PLANS
from tests.games.bots.scenes import odd_play

#: What a reader takes each phrase to say of the pair's chance in the lance, in percent.
PROMISES = {
    "nobody can beat you|cannot lose": range(100, 101),
    "favourites|make them pay|such an edge|let them do the betting": range(60, 101),
    "few hands beat you|you beat most|counts for a lot|little to fear|cannot have much|two against one"
    "|only a tie|a tie is yours|should have|cards that count|counting on your partner": range(50, 101),
    "lance is close": range(41, 60),
    "hand beats you|most hands beat you|fall short|nothing special|bad news|wins a tie|beats yours|a bluff"
    "|better to give them|Better to pass|even with|probably has it too": range(50),
    "next to no chance": range(10),
    "it should be your partner": range(25, 101),
}
PERCENTS = (0, 2, 24, 25, 40, 41, 49, 49.6, 52, 59, 60, 95, 100)


def reasons_in_odd_play(hands):
    """Every button of every turn, each with figures that an estimate might or might not give."""
    rng = Random(hands)
    for hand, view in odd_play(3, hands):
        for choice in convention.choices_at(view, may_defer=True):
            percent = rng.choice(PERCENTS)
            terms = {"partners_share": rng.random(), "last_chance": rng.random() < 0.1}
            yield (
                hand,
                view,
                choice,
                round(percent),
                reason_for(view, choice, {view.phase: percent / 100}, **terms),
            )


def check(hand, view, choice, percent, reason):
    said = reasons.sentences(reason)
    assert 1 <= len(re.findall(r"\.( |$)", said)) <= 2, said
    ordago = choice.call.kind is Kind.ORDAGO or bool(view.envite and view.envite.ordago)
    assert bool(re.search("stakes the whole game|than the game", said + reasons.warning(reason))) == ordago
    if view.envite:
        for phrases, percents in PROMISES.items():
            assert percent in percents or not re.search(phrases, said), (percent, said)
    held = [view.variant.strength(cards) for cards in hand.cards]
    rivals, partner = rivals_of(view.seat), partner_of(view.seat)
    if reason.fact in (Fact.UNBEATABLE, Fact.UNBEATABLE_BY_MANO):
        assert pair_of(best_seat(view.phase, held, view.envite.speakers)) == pair_of(view.seat)
    if re.search("[Bb]oth (of them )?have", said):
        assert all(held[seat].holds(view.phase) for seat in rivals)
        assert ("partner does not" not in said) or not held[partner].holds(view.phase)
    if reason.fact and reason.sena:
        senders = rivals if "a rival" in said else [partner]
        assert any(
            reason.sena in view.senas[seat] and reason.sena in true_senas(held[seat]) for seat in senders
        )
    assert msgspec.convert(msgspec.to_builtins(reason), Reason) == reason


@pytest.mark.parametrize("hands", [2, pytest.param(30, marks=pytest.mark.sweep)])
def test_no_reason_contradicts_its_figure_or_the_cards(hands):
    phases = set()
    for case in reasons_in_odd_play(hands):
        check(*case)
        phases.add(case[1].phase)
    assert phases >= {Phase.MUS, Phase.GRANDE, Phase.CHICA, Phase.PARES}


def test_each_fact_and_plan_has_its_sentence_and_each_promise_is_made_by_one():
    assert (set(FACTS), set(PLANS)) == (set(Fact), set(Plan))
    with translation.override("en"):
        everything = " ".join(map(str, (*FACTS.values(), *PLANS.values(), FALLS_SHORT, NO_CHANCE)))
    assert [one for phrases in PROMISES for one in phrases.split("|") if one not in everything] == []
