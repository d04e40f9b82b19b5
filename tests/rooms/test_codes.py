import pytest

from rooms.codes import ALPHABET, find_code, new_code


@pytest.mark.parametrize(
    "typed",
    [
        "K7MX4P",
        " k7mx4p\n",
        "k7m x4p",
        "K7M-X4P",
        "K 7 M – X 4 P",
        "Ｋ７ＭＸ４Ｐ",
        "https://mus.example/r/K7MX4P/",
        "mus.example/r/k7mx4p?utm_source=chat",
        "Come and play Mus with me! No sign-up. Room K7MX4P: https://mus.example/r/K7MX4P/",
        "The game at the market is in room K7MX4P, thank you",
        "el código es k7mx4p",
    ],
)
def test_a_code_is_found_in_what_people_type_or_paste(typed):
    assert find_code(typed) == "K7MX4P"


@pytest.mark.parametrize("typed", ["", "K7MX4", "ñññ ñññ", "https://mus.example/"])
def test_other_text_holds_no_code(typed):
    assert find_code(typed) is None


def test_codes_have_no_look_alike_characters():
    assert not set(ALPHABET) & set("0O1IL2Z5S8BV")
    assert len({new_code() for _ in range(50)}) == 50
