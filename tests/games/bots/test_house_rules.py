"""Players, estimates and the arena all follow the variant."""

import json

import pytest

from games.bots import Level
from games.bots.from_views import read
from games.bots.review import assess
from games.bots.situation import situation_of
from games.engine.calls import Kind
from games.engine.cards import parse_cards
from games.engine.match import Rules
from games.engine.variant import HouseRule, Variant
from games.engine.view import view_of
from games.lab.arena.game import Game
from games.lab.arena.protocol import request_line
from games.lab.arena.yardsticks import Yardstick
from games.study.odds import odds_of
from tests.games.bots.scenes import CUT, PASOS, kinds, scene
from tests.games.lab.test_arena import arena, views_of

REAL = frozenset({HouseRule.REAL})
SEVENS = "11b 7o 7c 7e"


def ordago_at_juego(house_rules):
    hands = {0: "12o 11o 10o 1o", 1: "7b 6c 5c 1c", 2: "12e 11e 10e 5e", 3: SEVENS}
    return view_of(scene(hands, f"{CUT}, {PASOS}, {PASOS}, 0 ordago", house_rules=house_rules), 3)


def test_the_odds_know_that_la_real_beats_the_manos_31():
    real, plain = situation_of(read([ordago_at_juego(REAL), ordago_at_juego(())])).now.own
    assert real == pytest.approx(1)
    assert plain < 0.4


@pytest.mark.parametrize("level", Level)
def test_every_level_accepts_an_ordago_with_la_real(level):
    assert set(kinds(ordago_at_juego(REAL), level)) == {Kind.QUIERO}
    assert kinds(ordago_at_juego(()), level)[Kind.NO_QUIERO] > 10


@pytest.mark.parametrize(("house_rules", "certain"), [(REAL, True), ({HouseRule.REAL_SOTA}, False)])
def test_a_review_plays_the_hand_out_by_its_house_rules(house_rules, certain):
    options = assess(ordago_at_juego(house_rules), deals=40).options
    [accepting] = [option.chance for option in options if option.call.kind is Kind.QUIERO]
    assert (accepting == 1) == certain


def test_the_calculator_follows_the_variant():
    real, plain = (odds_of(parse_cards(SEVENS), 3, one).lances[-1].own for one in (Variant(8, REAL), 8))
    assert real == 1
    assert plain < 0.9


@pytest.mark.parametrize("rule", HouseRule)
def test_the_arena_plays_every_hand_by_the_house_rule_and_tells_a_program(rule):
    views = views_of(Game(Rules(house_rules=frozenset({rule})), 0, 0), Yardstick("passive"))
    assert all(json.loads(request_line(view))["house_rules"] == [rule] for view in views)


def test_house_rules_are_reported_only_when_there_are_any():
    assert "house_rules" not in request_line(view_of(scene({}), 0))
    assert "house_rules" not in arena("easy", "passive", "--games=2", "--json")
    flags = [f"--house-rule={rule}" for rule in HouseRule]
    assert json.loads(arena("easy", "passive", "--games=2", "--json", *flags))["house_rules"] == sorted(
        HouseRule
    )
