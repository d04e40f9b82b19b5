import pytest

from games.engine.cards import parse_cards
from games.engine.lances import strength
from games.engine.senas import allowed_senas, true_senas
from tests.tables import after, unstored_table


@pytest.mark.parametrize(
    ("cards", "reyes", "senas"),
    [
        ("12o 3c 1o 2c", 8, ["duples"]),
        ("12o 3c 1o 2c", 4, ["ciego"]),
        ("12o 12c 12e 12b", 8, ["duples"]),
        ("12o 3c 3e 1o", 8, ["tres_reyes", "treinta_y_una"]),
        ("12o 3c 3e 3o", 4, ["medias"]),
        ("1o 2c 2e 7o", 8, ["tres_ases"]),
        ("7o 7c 7e 10o", 8, ["medias", "treinta_y_una"]),
        ("12o 3c 7e 5o", 8, ["dos_reyes"]),
        ("1o 1c 7e 5o", 4, ["dos_ases"]),
        ("12o 11c 10e 1o", 8, ["treinta_y_una"]),
        ("12o 11c 10e 7o", 8, []),
        ("5o 5c 4e 1o", 8, []),
    ],
)
def test_a_hand_allows_only_the_senas_that_describe_it_fully(cards, reyes, senas):
    assert list(true_senas(strength(parse_cards(cards), reyes))) == senas


@pytest.mark.parametrize(
    ("corrido", "calls", "allowed"),
    [
        (False, [], True),
        (False, ["0 mus", "1 mus", "2 mus", "3 mus"], False),
        (False, ["0 no_hay_mus", "0 ordago"], True),
        (False, ["0 no_hay_mus", "0 ordago", "1 quiero"], False),
        (True, ["0 mus"], False),
        (True, ["0 mus", "1 no_hay_mus"], True),
    ],
)
def test_when_senas_may_pass(corrido, calls, allowed):
    assert bool(allowed_senas(after(unstored_table(corrido=corrido), *calls).hand, 0)) is allowed
