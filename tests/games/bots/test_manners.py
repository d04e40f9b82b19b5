import pytest

from games.bots import Level, Partner
from games.bots.clues import NO, UNKNOWN
from games.bots.from_views import read
from games.engine.calls import Kind
from games.engine.view import view_of
from tests.games.bots.scenes import CUT, kinds, scene, view_with_senas

every_level = pytest.mark.parametrize("level", Level)
REFUSED = f"{CUT}, 0 envido 2, 1 no_quiero"
FAIR, UNBEATABLE = "12o 3o 5o 4o", "12o 12c 3o 3c"


@every_level
def test_respects_the_humans_no_quiero_with_a_fair_hand(level):
    view = view_of(scene({3: FAIR}, REFUSED), 3)
    assert set(kinds(view, level, Partner.HUMAN)) == {Kind.NO_QUIERO}


@every_level
def test_the_humans_own_sena_is_no_reason_to_overrule_them(level):
    view = view_with_senas(scene({1: "12o 12c 3o 4c", 3: "7o 6o 5o 4o"}, REFUSED), 3)
    assert set(kinds(view, level, Partner.HUMAN)) == {Kind.NO_QUIERO}


@every_level
def test_goes_on_after_the_humans_no_quiero_with_a_clearly_strong_hand(level):
    assert Kind.NO_QUIERO not in kinds(view_of(scene({3: UNBEATABLE}, REFUSED), 3), level, Partner.HUMAN)


@every_level
def test_goes_on_after_the_humans_no_quiero_when_the_deje_would_lose_the_game(level):
    view = view_of(scene({3: "7o 6o 5o 4o"}, REFUSED, (39, 20)), 3)
    assert Kind.NO_QUIERO not in kinds(view, level, Partner.HUMAN)


@every_level
def test_may_raise_after_tu_diras(level):
    view = view_of(scene({3: UNBEATABLE}, f"{CUT}, 0 envido 2"), 3)
    answers = kinds(view, level, Partner.HUMAN_DEFERRING)
    assert answers[Kind.ENVIDO] + answers[Kind.ORDAGO] > 0


@every_level
@pytest.mark.parametrize("cards", ["12o 3o 5o 4o", "12o 11o 10o 7o", "1o 1c 5o 4o"])
def test_gives_mus_on_an_ordinary_hand_when_the_human_is_mano_and_wants_cards(level, cards):
    view = view_of(scene({2: cards}, "0 mus, 1 mus"), 2)
    assert set(kinds(view, level, Partner.HUMAN, tries=8)) == {Kind.MUS}


@every_level
@pytest.mark.parametrize(("seat", "calls"), [(0, ""), (2, "0 mus, 1 mus")])
def test_cuts_on_a_fine_hand_rather_than_leave_it_to_the_human(level, seat, calls):
    view = view_of(scene({seat: "12o 12c 3o 1o"}, calls), seat)
    assert set(kinds(view, level, Partner.HUMAN, tries=8)) == {Kind.NO_HAY_MUS}


def test_a_computers_silence_is_news_and_a_humans_is_not():
    def known_of_31(humans=frozenset(), **options):
        return read([view_of(scene({}), 0, **options)], humans).senas[0, 0, 2] % 3

    assert known_of_31() == NO
    assert known_of_31(frozenset({2})) == UNKNOWN
    assert known_of_31(senas_on=False) == UNKNOWN
