import pytest

from rooms.common import codes
from rooms.common.codes import ALPHABET, find_codes, new_code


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
        "k7m x4p que hay prisa",
        "sala _K7MX4P_ ya",
        "venga, K7M – X4P, que hay prisa",
        "la sala es K7M\u200bX4P",
        "https://mail.example/url?q=https%3A%2F%2Fmus.example%2Fr%2FK7MX4P%2F&sa=D",
    ],
)
def test_a_code_is_found_in_what_people_type_or_paste(typed):
    assert find_codes(typed)[0] == "K7MX4P"


@pytest.mark.parametrize("typed", ["", "K7MX4", "ñññ ñññ", "https://mus.example/"])
def test_other_text_holds_no_code(typed):
    assert find_codes(typed) == []


def test_codes_have_no_look_alike_characters():
    assert not set(ALPHABET) & set("0O1IL2Z5S8BV")
    assert len({new_code() for _ in range(50)}) == 50


def test_the_word_for_code_marks_the_likeliest_reading():
    assert find_codes("codigo: eew tae que hay prisa")[0] == "EEWTAE"


@pytest.mark.parametrize(
    "word",
    ["PUTAXH", "HPU74X", "AKKKAD", "DFUCKH", "FUK3DH", "M3RD3X", "MYERDA", "K4K4DH", "TXAKUR", "HF46DX"],
)
def test_a_new_code_spells_nothing_offensive(word, monkeypatch):
    drawn = iter(word + "K7MX4P")
    monkeypatch.setattr(codes.secrets, "choice", lambda alphabet: next(drawn))
    assert new_code() == "K7MX4P"
