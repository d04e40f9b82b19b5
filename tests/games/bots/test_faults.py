"""The faults that players of other Mus programs complain of. No level has any of them."""

from random import Random

import pytest
from msgspec.structs import replace

from games.bots import Level, Partner, choose
from games.engine.calls import Kind
from games.engine.lances import Phase
from games.engine.play import apply
from games.engine.view import view_of
from tests.games.bots.scenes import CUT, PASOS, kinds, scene, view_with_senas

every_level = pytest.mark.parametrize("level", Level)
NOTHING = "7o 6o 5o 4o"
MUS = "0 mus, 1 mus, 2 mus, 3 mus"


@every_level
@pytest.mark.parametrize(
    ("score", "calls"),
    [
        ((39, 10), "0 envido 2, 1 no_quiero"),
        ((39, 38), "0 ordago, 1 no_quiero"),
        ((35, 30), "0 paso, 1 envido 5, 2 envido 9"),
    ],
)
def test_never_refuses_when_the_deje_loses_the_game(level, score, calls):
    hand = scene({3: NOTHING}, f"{CUT}, {calls}", score)
    assert Kind.NO_QUIERO not in kinds(view_with_senas(hand, 3), level)


@every_level
@pytest.mark.parametrize("cards", ["7o 6o 5o 4o", "12o 11o 5o 4o", "11o 11c 10o 1o"])
@pytest.mark.parametrize("calls", ["", "0 paso, 1 envido 2"])
def test_throws_no_weak_ordago_when_leading_36_to_29(level, cards, calls):
    seat = 2 if calls else 0
    hand = scene({seat: cards, 2 - seat: "7c 6c 5c 1c"}, f"{CUT}, {calls}".rstrip(", "), (36, 29))
    assert Kind.ORDAGO not in kinds(view_with_senas(hand, seat), level, tries=12)


@every_level
def test_refuses_a_hopeless_ordago_at_0_to_38_when_the_deje_costs_one(level):
    hand = scene({3: "5o 4o 1o 1c"}, f"{CUT}, 0 ordago, 1 no_quiero", (38, 0))
    assert set(kinds(view_with_senas(hand, 3), level)) == {Kind.NO_QUIERO}


@every_level
@pytest.mark.parametrize("partner", [Partner.COMPUTER, Partner.HUMAN])
@pytest.mark.parametrize("score", [(28, 39), (30, 38), (5, 38)])
@pytest.mark.parametrize("cards", ["12o 11o 7o 4o", "7o 6o 5o 4o", "1o 1c 5o 4o"])
def test_says_ordago_by_chica_when_passing_all_but_loses_the_game(level, partner, score, cards):
    views = [view_of(scene({0: cards}, calls, score), 0) for calls in (CUT, f"{CUT}, {PASOS}")]
    assert {Kind.ORDAGO} in [set(kinds(view, level, partner, tries=5)) for view in views]


@every_level
def test_does_not_pay_a_deje_that_leaves_the_rivals_on_the_brink_while_it_has_a_fair_chance(level):
    hand = scene({3: "12o 12c 7o 4o"}, f"{CUT}, 0 ordago, 1 no_quiero", (38, 20))
    assert set(kinds(view_of(hand, 3), level)) == {Kind.QUIERO}


@pytest.mark.parametrize("score", [(0, 0), (10, 10)])
@pytest.mark.parametrize("reyes_seat", [1, 3])
def test_hard_accepts_a_lone_rivals_ordago_at_pares_with_three_reyes(score, reyes_seat):
    hands = {
        0: "5o 5c 7o 4o",
        2: "7c 6c 5e 4c",
        reyes_seat: "12o 12c 12e 4e",
        4 - reyes_seat: "10o 10c 10e 6o",
    }
    calls = f"{CUT}, {PASOS}, {PASOS}, 0 ordago" + ", 1 no_quiero" * (reyes_seat == 3)
    assert set(kinds(view_with_senas(scene(hands, calls, score), reyes_seat), Level.HARD)) == {Kind.QUIERO}


@every_level
def test_does_not_always_call_a_large_raise_with_31_in_last_seat(level):
    hands = {0: "12o 11o 10o 1o", 1: "7c 6c 5c 1c", 2: "12e 11e 10e 5e", 3: "12b 11b 10b 1b"}
    calls = f"{CUT}, {PASOS}, {PASOS}, 0 paso, 2 paso, 3 envido 2, 0 envido 20"
    assert kinds(view_with_senas(scene(hands, calls, (10, 10)), 3), level)[Kind.NO_QUIERO] >= 10


@every_level
@pytest.mark.parametrize("others", ["7o 4o", "1o 1c", "11o 10o", "11o 11c", "5o 1o"])
def test_keeps_rey_and_3_together_at_8_reyes(level, others):
    call = choose(view_of(scene({0: f"12o 3c {others}"}, MUS), 0), level, Random(0))
    assert call.cards
    assert not {"12o", "3c"} & set(call.cards)


def test_a_3_is_a_poor_card_at_4_reyes():
    call = choose(view_of(scene({0: "12o 12c 3c 5o"}, MUS, reyes=4), 0), Level.HARD, Random(0))
    assert set(call.cards) == {"3c", "5o"}


@every_level
@pytest.mark.parametrize("partner", [Partner.COMPUTER, Partner.HUMAN])
def test_does_not_say_mus_for_ever_even_if_its_cards_never_improve(level, partner):
    hand, rng = scene({2: NOTHING}), Random(0)
    while hand.phase is not Phase.GRANDE:
        assert hand.mus_rounds < 6
        view = view_of(hand, hand.to_act[0])
        call = choose(replace(view, cards=hand.deal.hands[2]), level, rng, partner)
        if hand.phase is Phase.DESCARTE:
            call = replace(call, cards=view.cards[:1])
        hand = apply(hand, call, rng.choice)


@every_level
def test_backs_the_partners_dos_reyes_at_grande(level):
    def goes_on(partners_cards):
        hand = scene({3: NOTHING, 1: partners_cards}, f"{CUT}, 0 envido 2", reyes=4)
        return 20 - kinds(view_with_senas(hand, 3), level, Partner.HUMAN_DEFERRING)[Kind.NO_QUIERO]

    assert goes_on("12o 12c 5c 4c") >= 15
    assert goes_on("7c 6c 5c 4c") <= 5


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_bets_on_the_partners_dos_reyes_at_grande(level):
    def bets(partners_cards):
        hand = scene({3: NOTHING, 1: partners_cards}, f"{CUT}, 0 paso, 1 paso, 2 paso", reyes=4)
        return 20 - kinds(view_with_senas(hand, 3), level)[Kind.PASO]

    assert bets("12o 12c 5c 4c") >= bets("7c 6c 5c 4c") + 8
