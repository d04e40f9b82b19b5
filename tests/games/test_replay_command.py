import codecs
import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.tables import HANDS

PASSES = ["0 paso", "1 paso", "2 paso", "3 paso"]
CALLS = [
    "0 no_hay_mus",
    "0 envido 2",
    "1 no_quiero",
    "3 no_quiero",
    *PASSES,
    "0 envido 2",
    "3 quiero",
    "0 paso",
    "3 paso",
]
RECORD = {"reyes": 8, "target": 40, "mano": 0, "score": [0, 0], "hands": list(HANDS), "calls": CALLS}
VERDICT = {"score": [4, 7], "winner": None, "to_act": []}
DRAW = [
    "0 mus",
    "1 mus",
    "2 mus",
    "3 mus",
    "0 descarte 1o",
    "1 descarte 1c",
    "2 descarte 4o",
    "3 descarte 11o",
]


@pytest.fixture
def replay(tmp_path):
    def run(content, *options):
        path, output, status = tmp_path / "hands.jsonl", StringIO(), 0
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("replay", path, *options, stdout=output)
        except SystemExit as stop:
            status = stop.code
        text = output.getvalue()
        return status, [json.loads(line) for line in text.splitlines()] if options else text

    return run


def line(**changes):
    return json.dumps({key: value for key, value in (RECORD | changes).items() if value is not None})


@pytest.mark.parametrize(
    "content",
    [
        line(),
        codecs.BOM_UTF8 + line().encode(),
        f"\r\n \r\n{line()}\r\n\r\n",
        f"\r{line()}\r",
        line().encode("utf-16"),
        json.dumps(RECORD | {"name": "Señas"}, ensure_ascii=False).encode("cp1252"),
        line(hands=[f" {cards.upper()}  " for cards in HANDS]),
        line(calls=[call.upper().replace(" ", "  ") for call in CALLS]),
        line(draws="7b 6b", unknown=1),
    ],
)
def test_a_record_reads_however_it_was_saved(replay, content):
    assert replay(content, "--json") == (0, [VERDICT])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{oops", "not JSON"),
        ("[1]", "Expected `object`"),
        ("[" * 100_000, "nesting"),
        (line(mano=None), "missing required field `mano`"),
        (line(mano=4), "mano"),
        (line(mano=True), "mano"),
        (line(reyes=6), "reyes"),
        (line(score=[40, 0]), "each score must be from 0 to 39"),
        (line(hands=[HANDS[0], *HANDS[:3]]), "dealt twice"),
        (line(hands=["12o 8o 1o 2o", *HANDS[1:]]), "'8o' is not a card"),
        (line(hands=["12o", *HANDS[1:]]), "seat 0 is dealt 1 cards"),
        (line(calls=DRAW, draws="7b"), '"draws" has no more'),
        (line(calls=DRAW, draws="12o 7b 6b 5b"), "12o is not in the stock"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_is_no_record_is_named_and_the_rest_is_still_read(replay, content, cause):
    status, [error, verdict] = replay(f"\n{content}\n{line()}", "--json")

    assert (status, verdict) == (1, VERDICT)
    assert error["error"].startswith("line 2: ")
    assert cause in error["error"]


@pytest.mark.parametrize(
    "call", ["1 paso", "0 envido", "0 envido dos", "4 paso", "", 7, None, "0 descarte 9o"]
)
def test_a_bad_call_is_refused_by_its_index_and_is_no_error(replay, call):
    status, [verdict] = replay(line(calls=["0 no_hay_mus", call]), "--json")
    assert (status, verdict["refused"], bool(verdict["reason"])) == (0, 1, True)


def test_the_words_give_the_reason_for_every_piedra(replay):
    _, text = replay(line())

    assert "Grande: deje, 1 to pair 0" in text
    assert "Chica: As-As-5-7, en paso: 1 to pair 1" in text
    assert "Pares: duples de caballos y sotas (3) + par de ases (1), 2 accepted: 6 to pair 1" in text
    assert "Juego: juego of 31 (3), en paso: 3 to pair 0" in text
    assert "Score: 4-7" in text


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"nothing\.jsonl: No such file"):
        call_command("replay", tmp_path / "nothing.jsonl")


def test_it_reads_standard_input_and_makes_no_database(tmp_path):
    environment = {**os.environ, "MUS_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "mus_site.settings"}
    command = [sys.executable, "manage.py", "replay", "-", "--json"]
    done = subprocess.run(command, input=line(), env=environment, capture_output=True, text=True, check=True)

    assert json.loads(done.stdout) == VERDICT
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize("content", ["", "\r\n \n"])
def test_an_empty_file_is_said_to_be_empty(replay, capsys, content):
    assert replay(content, "--json") == (0, [])
    assert "the input is empty" in capsys.readouterr().err


def test_the_extra_piedra_of_a_refused_raise_is_explained(replay):
    calls = ["0 no_hay_mus", *PASSES, *PASSES, "0 envido 2", "3 envido 2", "0 no_quiero"]
    assert "(2 + 1 extra for the raise)" in replay(line(calls=calls, house_rules=["extra_deje"]))[1]
    assert "extra" not in replay(line(calls=calls))[1]
