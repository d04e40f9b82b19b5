"""Whole lists in the shapes that organisers use, each with the reading that should be chosen."""

import json
from pathlib import Path

import pytest

from rooms.tournaments.lists import Each, read_list

CASES = [
    json.loads(line) for line in (Path(__file__).parents[2] / "data/pair-lists.jsonl").open(encoding="utf-8")
]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_the_likeliest_reading_is_the_right_one(case):
    reading, expected = read_list(case["pasted"]), case["expect"]
    lines = [line for line in reading.lines if not line.is_faulty]
    found = {
        "pairs": [list(line.names) for line in lines if len(line.names) == 2],
        "teams": [line.names[0] for line in lines if line.team],
        "players": [line.names[0] for line in lines if len(line.names) == 1 and not line.team],
    }
    assert found == {kind: expected.get(kind, []) for kind in found}
    assert reading.asks or "asks" not in expected
    assert {" ".join(text.split()) for text in expected.get("left_out", [])} <= {
        one.text for one in reading.skipped
    }


@pytest.mark.parametrize(
    ("text", "each", "names"),
    [
        (
            "Ana García\tBilbao\nLuis Pérez\tGetxo",
            Each.PAIR,
            [("Ana García", "Bilbao"), ("Luis Pérez", "Getxo")],
        ),
        ("Ana Luis\nJon Miren", Each.PAIR, [("Ana", "Luis"), ("Jon", "Miren")]),
        ("Sol y Sombra\nPan y Vino", Each.TEAM, [("Sol y Sombra",), ("Pan y Vino",)]),
        ("Txiki\nPelos", Each.PLAYER, [("Txiki",), ("Pelos",)]),
    ],
)
def test_the_organiser_can_choose_another_reading(text, each, names):
    assert [line.names for line in read_list(text, each).lines] == names
