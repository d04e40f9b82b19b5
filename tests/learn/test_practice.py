from random import Random

import pytest
from django.urls import reverse

from games.engine.cards import DECK, parse_cards
from games.engine.lances import LANCES, Phase, best_seat, strength
from games.engine.seats import SEATS
from games.engine.senas import Sena, true_senas
from games.study import drills
from games.study.odds import odds_of
from rooms.common.rates import spend
from rooms.learn import limits
from rooms.learn.screens.quizzes import DRILLS

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("in_process")]


@pytest.mark.parametrize("reyes", [4, 8])
def test_lance_drills_cover_every_lance_and_ties(reyes):
    dealt, ties = [drills.lance_drill(seed, reyes) for seed in range(40)], 0
    for drill in dealt:
        keys = [held.key(drill.lance) for held in drill.hand.strengths()]
        assert sorted(keys)[2:] == [keys[drill.runner_up], keys[drill.winner]]
        if keys[drill.runner_up] == keys[drill.winner]:
            ties += 1
            assert (drill.winner - drill.hand.mano) % 4 < (drill.runner_up - drill.hand.mano) % 4
    assert ties
    assert {drill.lance for drill in dealt} == set(LANCES)


def test_a_count_drills_answer_is_the_score_without_its_dejes():
    dealt = [drills.count_drill(seed, 8) for seed in range(60)]
    for drill in dealt:
        dejes = sum(one.stake for one in drill.hand.settled if (one.how, one.pair) == ("refused", 0))
        assert drill.total == drill.hand.score[0] - dejes
    assert {drill.offered.index(drill.total) for drill in dealt} == set(range(drills.TOTALS_OFFERED))


def test_sena_drills_cover_every_sena_with_a_hand_that_allows_it():
    dealt = [drills.sena_drill(seed, 4, 12) for seed in range(50)]
    assert all(drill.sena in true_senas(strength(drill.cards, 4)) for drill in dealt)
    assert {drill.sena for drill in dealt} == set(Sena)


def test_a_quiero_drill_is_the_last_word_on_a_bet_and_has_a_clear_answer():
    drill = drills.quiero_drill(1, 4)
    assert drill.hand.to_act == (drills.PUPIL,)
    assert drill.answer in drill.hand.legal(drills.PUPIL)
    assert drill.is_clear


@pytest.mark.parametrize("kind", DRILLS)
def test_exactly_one_answer_is_right_and_extends_the_streak(client, kind):
    address, query = reverse(f"drill-{kind}"), {"deal": 2, "streak": 3}
    asked = client.get(address, query)
    assert 'id="outcome"' not in asked.text
    options = asked.context["quiz"].options
    answered = [
        client.get(address, query | {"answer": one.value}, HTTP_ACCEPT_LANGUAGE="es") for one in options
    ]
    assert sorted(page.context["streak"] for page in answered) == [0] * (len(options) - 1) + [4]
    assert sum('data-test="right"' in page.text for page in answered) == 1
    assert all(page.context["quiz"].explanation for page in answered)


@pytest.mark.parametrize(("cards", "position", "reyes"), [("12o 3c 7e 1b", 3, 8), ("11o 11c 5e 6b", 0, 4)])
def test_the_calculator_agrees_with_the_engine(cards, position, reyes):
    own, rng, deals = parse_cards(cards), Random(1), 5000
    rest, won = [card for card in DECK if card not in own], dict.fromkeys(LANCES[:4], 0)
    for _ in range(deals):
        others = rng.sample(rest, 12)
        held = [strength(others[first : first + 4], reyes) for first in (0, 4, 8)]
        held.insert(position, strength(own, reyes))
        for lance in won:
            punto = lance is Phase.JUEGO and not any(one.has_juego for one in held)
            won[lance] += best_seat(Phase.PUNTO if punto else lance, held, SEATS) % 2 == position % 2
    found = {one.lance: one.pair for one in odds_of(own, position, reyes).lances}
    assert found == pytest.approx({lance: times / deals for lance, times in won.items()}, abs=0.025)


def test_the_calculator_knows_what_is_certain():
    def own(cards, position):
        return {one.lance: one.own for one in odds_of(parse_cards(cards), position, 8).lances}

    assert own("12o 12c 12e 1b", 0)[Phase.JUEGO] == 1 > own("12o 12c 12e 1b", 1)[Phase.JUEGO]
    assert own("12o 11c 7e 1b", 0)[Phase.PARES] == 0
    assert odds_of(parse_cards("12o 12c 3e 5b"), 0, 8).discard == ("5b",)


def test_picking_a_number_again_takes_another_suit(client):
    page = client.get(reverse("odds"), {"cards": "1b", "pick": "12o 12c"}, HTTP_ACCEPT_LANGUAGE="fr")
    assert page.context["deck"][-1] == ("12e", "12o 12c 12e")


@pytest.mark.parametrize(
    ("name", "query", "cause"),
    [
        ("odds", {"cards": "12o 12o"}, "four different cards"),
        ("odds", {"cards": "1o 2o 3o 4o 5o"}, "four different cards"),
        ("odds", {"cards": "9o"}, "such as 12o"),
        ("odds", {"seat": "4"}, "from 0 to 3"),
        ("odds", {"reyes": "6"}, "4 or 8 reyes"),
        ("drill-sena", {"deal": "²"}, "should be a number"),
        ("drill-sena", {"answer": "wave"}, "not one of"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, name, query, cause):
    response = client.get(reverse(name), query)
    assert (response.status_code, cause in response.text) == (400, True)


def test_exercises_are_rate_limited(client):
    while spend(limits.EXERCISES, "127.0.0.1"):
        pass
    assert [client.get(reverse(name)).status_code for name in ("odds", "drill-quiero")] == [429, 429]


def test_the_calculator_honours_la_real(client, db):
    def own_chance_at_juego(**rules):
        page = client.get(reverse("odds"), {"cards": "7o 7c 7e 11o", "seat": 3, "reyes": 8, **rules})
        return page.context["lances"][-1][1]

    assert own_chance_at_juego() == own_chance_at_juego(house_rules="real_sota") < 90
    assert own_chance_at_juego(house_rules="real") == 100
    refused = client.get(reverse("odds"), {"house_rules": "perete"})
    assert (refused.status_code, "real_sota" in refused.text) == (400, True)
