"""Positions on which club players agree. Each allows every call that a teacher would, and no other."""

import pytest

from games.bots.lineup import Lineup
from games.engine.cards import parse_cards
from games.engine.variant import HouseRule
from games.engine.view import view_of
from games.study.advice import advise
from games.study.reasons import Plan
from rooms.learn.screens.wording import reason_behind
from tests.games.bots.scenes import CUT, PASOS, scene, view_with_senas

ALL_MUS = "0 mus, 1 mus, 2 mus, 3 mus"
TO_CHICA, TO_PARES = f"{CUT}, {PASOS}", f"{CUT}, {PASOS}, {PASOS}"
ENVIDOS, BETS = {"envido 2", "envido 5"}, {"envido 2", "envido 5", "ordago"}
TAKES_IT_UP = {"quiero", *BETS}
FOUR_REYES, RUBBISH, MORE_RUBBISH = "12o 12c 12e 12b", "7o 6o 5o 4o", "7c 6c 5c 4c"
#: Both rivals have pares, and nobody has juego.
RIVALS_WITH_PARES = {1: "11o 11c 4e 5e", 3: "10o 10c 4b 5b"}
#: Seats 0 and 1 alone have juego, and nobody has pares.
JUEGO = {0: "12o 11o 10o 1o", 1: "12c 11c 10c 5c", 2: "7e 6e 5e 4e", 3: "7b 6b 5b 4b"}


def position(name, hands, calls, allowed, **terms):
    """The first of `hands` is the pupil's. Seat 0 is the mano."""
    return pytest.param(next(iter(hands)), scene(hands, calls, **terms), allowed, id=name)


POSITIONS = [
    position("ask for mus with nothing", {0: RUBBISH, 2: MORE_RUBBISH}, "", {"mus"}),
    position("cut as postre with duples", {3: "12o 12c 11o 11c"}, "0 mus, 1 mus, 2 mus", {"no_hay_mus"}),
    position("cut with three reyes and 31", {2: "12o 12c 12e 1o"}, "0 mus, 1 mus", {"no_hay_mus"}),
    position("keep three reyes", {0: "12o 12c 3o 5o"}, ALL_MUS, {"descarte 5o"}),
    position("keep two reyes", {1: "12o 3c 5o 4o"}, ALL_MUS, {"descarte 5o 4o"}),
    position("bet Grande with four reyes as mano", {0: FOUR_REYES, 2: RUBBISH}, CUT, ENVIDOS),
    position("bet Chica with four ases", {0: "1o 1c 2o 2c", 2: RUBBISH}, TO_CHICA, ENVIDOS),
    position("pass Grande with nothing", {0: RUBBISH, 2: MORE_RUBBISH}, CUT, {"paso"}),
    position(
        "pass Chica with four figures", {0: "12o 11o 11c 10o", 2: "12c 12e 11e 10e"}, TO_CHICA, {"paso"}
    ),
    position("bet duples of reyes", {0: FOUR_REYES, 2: RUBBISH, **RIVALS_WITH_PARES}, TO_PARES, BETS),
    position("bet 31 as mano", JUEGO, TO_PARES, ENVIDOS),
    position(
        "refuse an órdago with nothing",
        {1: RUBBISH, 3: MORE_RUBBISH},
        f"{CUT}, 0 ordago, 3 no_quiero",
        {"no_quiero"},
    ),
    position("accept an órdago with four reyes", {0: FOUR_REYES}, f"{CUT}, 0 paso, 1 ordago", {"quiero"}),
    position("accept an órdago with 31 as mano", JUEGO, f"{TO_PARES}, 0 paso, 1 ordago", {"quiero"}),
    position("raise with four reyes", {0: FOUR_REYES, 2: RUBBISH}, f"{CUT}, 0 paso, 1 envido 2", BETS),
    position(
        "never pay the deje that loses the game",
        {1: RUBBISH, 3: MORE_RUBBISH},
        f"{CUT}, 0 envido 2, 3 no_quiero",
        TAKES_IT_UP,
        score=(39, 30),
    ),
    position(
        "refuse with no chance, one piedra from the game",
        {0: "1o 1c 6o 7o", 2: MORE_RUBBISH, **RIVALS_WITH_PARES},
        f"{TO_PARES}, 0 paso, 1 envido 5",
        {"no_quiero"},
        score=(39, 26),
    ),
    position(
        "leave Pares to a partner who has signalled duples",
        {0: "1o 1c 6o 7o", 2: "12o 12c 7c 7e", **RIVALS_WITH_PARES},
        f"{TO_PARES}, 0 paso, 1 envido 2",
        {"defer"},
        score=(25, 10),
    ),
    position(
        "never refuse what the partner's duples of reyes will win",
        {0: "1o 1c 6o 7o", 1: "12e 12b 11o 11c", 2: "12o 12c 3o 3c", 3: "10o 10c 4b 4e"},
        f"{TO_PARES}, 0 paso, 1 envido 2",
        {"defer", *TAKES_IT_UP},
    ),
    position(
        "accept an órdago on two reyes when the rivals are about to go out",
        {0: "12o 12c 11o 4o", 2: MORE_RUBBISH},
        f"{CUT}, 0 paso, 1 ordago, 2 no_quiero",
        {"quiero"},
        score=(15, 38),
    ),
    position(
        "refuse an órdago on fair cards when far ahead",
        {0: "12o 11o 7o 4o", 2: MORE_RUBBISH},
        f"{CUT}, 0 paso, 1 ordago, 2 no_quiero",
        {"no_quiero"},
        score=(35, 5),
    ),
]


@pytest.mark.parametrize(("seat", "hand", "allowed"), POSITIONS)
def test_the_hint_is_what_a_teacher_would_say(seat, hand, allowed):
    advice = advise(view_with_senas(hand, seat), Lineup(humans=frozenset({seat})))
    assert ("defer" if advice.defers else advice.call.words) in allowed


def test_the_hint_knows_la_real():
    hands = JUEGO | {1: "10c 7o 7c 7e", 2: "1e 6e 5e 4e"}
    calls = f"{TO_PARES}, 0 ordago"
    plain, real = (
        advise(view_of(scene(hands, calls, (0, 30), house_rules=rules), 1))
        for rules in ((), [HouseRule.REAL])
    )
    assert plain.call.words == "no_quiero"
    assert (real.call.words, real.chance) == ("quiero", 1)


def test_the_hint_knows_that_the_extra_deje_would_lose_the_game():
    hands = {0: "1o 1c 6o 7o", 2: MORE_RUBBISH, **RIVALS_WITH_PARES}
    calls = f"{TO_PARES}, 0 envido 2, 1 ordago"
    plain, extra = (
        view_of(scene(hands, calls, (30, 37), house_rules=rules), 0) for rules in ((), [HouseRule.EXTRA_DEJE])
    )
    assert reason_behind(plain, advise(plain)).plan is not Plan.DEJE_LOSES
    assert reason_behind(extra, advise(extra)).plan is Plan.DEJE_LOSES


def test_at_four_reyes_a_three_is_thrown_like_any_low_card():
    advice = advise(view_of(scene({0: "12o 12c 3o 5o"}, ALL_MUS, reyes=4), 0))
    assert advice.call.cards == parse_cards("5o 3o")
