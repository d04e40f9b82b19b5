import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from accounts.text import one_line
from games.store import person_of
from games.table.cast import name_of
from rooms.common.refusals import RefusedError
from rooms.services import chat

BLANKS = [
    *"\u3164\uffa0\u115f\u1160\u2800\ufe0f\u034f\u0301\u20e3\u17b4\u180b\U000e0100\U000e0080\U0001d159",
    "\u3164 \u200b\u2800\u0301",
]


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_text_that_draws_nothing_is_empty(blank):
    assert one_line(blank) == ""


@pytest.mark.parametrize(
    "text",
    [
        "Iñaki",
        "Nguyễn",
        "שָׁלוֹם",
        "مُحَمَّد",
        "น้ำผึ้ง",
        "བསྒྲུབས",
        "မြွှို",
        "क्षत्रिय",
        "한글",
        "❤️",
        "1️⃣",
        "👩‍👩‍👧",
        "⠚⠕⠝",
        ".",
    ],
    ids=ascii,
)
def test_real_writing_is_kept(text):
    assert one_line(text) == unicodedata.normalize("NFC", text)


def test_fillers_are_spaces():
    assert one_line("\u3164Ane\u2800\u2800Mari \x00 B\uffa0") == "Ane Mari B"


@pytest.mark.parametrize(
    ("tower", "left"),
    [
        ("x" + "\u0302" * 20, "x\u0302\u0302"),
        ("x" + "\u0302\u0324" * 10, "x\u0324\u0324\u0302\u0302"),
        ("x" + "\u0302\u200d" * 3, "x\u0302\u200d\u0302\u200d\u200d"),
        ("ก" + "\u0e49" * 20, "ก\u0e49\u0e49"),
        ("x" + "\u0489" * 20, "x" + "\u0489" * 4),
    ],
    ids=ascii,
)
def test_a_tower_of_marks_is_cut_down(tower, left):
    assert one_line(tower) == left


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters() | st.sampled_from("aé \u0301\u0324\u200d\u3164\x00\u202e")))
def test_a_tidy_line_stays_as_it_is(text):
    assert one_line(one_line(text)) == one_line(text)


def test_a_blank_name_gives_the_default_whether_typed_or_already_stored(outsider, browser_of):
    default = name_of(person_of(outsider))
    browser_of(outsider).post("/profile/", {"name": "\u3164", "face": "1"})
    assert Player.objects.get().name == ""
    outsider.name = "\u3164"
    assert name_of(person_of(outsider)) == default


def test_a_blank_chat_line_is_refused(room, host):
    with pytest.raises(RefusedError):
        chat.say(room.pk, host.pk, "\u2800")
