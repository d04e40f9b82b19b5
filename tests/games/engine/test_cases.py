"""The rule cases in tests/data: each is a hand record with the outcome it must have."""

import json
from pathlib import Path

import pytest

from games.engine.record import RefusedCallError, replay, to_record

DATA = Path(__file__).parents[2] / "data"
CASES = [
    pytest.param(case, id=case.get("name", f"{name}:{number}"))
    for name in ("hands.jsonl", "random-hands.jsonl", "house-rules.jsonl")
    for number, case in enumerate(map(json.loads, (DATA / name).read_text().splitlines()), 1)
]


def test_all_the_cases_are_loaded():
    assert len(CASES) == 365


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    try:
        hand = replay(case)
    except RefusedCallError as refused:
        outcome = {"refused": refused.index}
    else:
        outcome = {"score": list(hand.score), "winner": hand.winner, "to_act": sorted(hand.to_act)}
        assert replay(to_record(hand)) == hand
    assert outcome == case["expect"]
