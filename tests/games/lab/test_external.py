import json
import shlex
import sys
from contextlib import ExitStack

import pytest

from games.engine.match import Rules
from games.engine.senas import Sena
from games.engine.view import view_of
from games.lab.arena import external
from games.lab.arena.contest import Contest, run
from games.lab.arena.player import ArenaError
from games.lab.arena.protocol import request_line
from games.lab.arena.roster import player_named
from tests.games.bots.scenes import scene

PASSIVE = """
import json, os, sys
for line in sys.stdin:
    asked = json.loads(line)
    with open(sys.argv[1], "a") as log:
        print(os.getpid(), asked["seat"], file=log)
    print(next(call for call in ("no_hay_mus", "paso", "no_quiero") if call in asked["legal"]), flush=True)
"""
MUS = "0 mus, 1 mus, 2 mus, 3 mus"


def program(code, *arguments):
    return "exec:" + shlex.join([sys.executable, "-IS", "-c", code, *map(str, arguments)])


def against_envidos(name):
    with ExitStack() as cleanup:
        return run(
            Contest(player_named(name, cleanup), player_named("always-envido", cleanup), Rules(), 4, 0)
        )


def test_a_program_plays_like_the_yardstick_it_copies_and_starts_once_for_each_seat(tmp_path):
    log = tmp_path / "a log"
    outside, inside = against_envidos(program(PASSIVE, log)), against_envidos("passive")
    assert (outside.win_rate, outside.hands_per_game) == (inside.win_rate, inside.hands_per_game)
    seats = {}
    for process, seat in map(str.split, log.read_text().splitlines()):
        seats.setdefault(process, set()).add(int(seat))
    assert sorted(map(sorted, seats.values())) == [[0, 1], [2, 3]]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (
            program("while input(): print('quiero', flush=True)"),
            "illegal reply 'quiero'.*legal calls were: mus",
        ),
        (program("input(); print('hola')"), "illegal reply 'hola': that is not a call"),
        (program("pass"), "ended without replying"),
        ("exec:", "the command is missing"),
        ("exec:'unclosed", "could not be started: No closing quotation"),
        ("exec:./no-such-program", "could not be started"),
    ],
)
def test_a_faulty_program_stops_the_arena_with_the_reason(name, message):
    with pytest.raises(ArenaError, match=message):
        against_envidos(name)


def test_a_slow_program_stops_the_arena(monkeypatch):
    monkeypatch.setattr(external, "REPLY_SECONDS", 0.05)
    monkeypatch.setattr(external, "_SECONDS_TO_LEAVE", 0)
    with pytest.raises(ArenaError, match=r"took over 0\.05 s to reply"):
        against_envidos(program("import time; time.sleep(60)"))


def test_the_request_has_the_promised_shape():
    hands = {0: "12o 7o 5o 4o", 1: "11o 6o 5c 1o", 2: "10o 7c 6c 4c", 3: "10c 6e 5e 4e"}
    discards = "3 descarte 4e, 1 descarte 1o 5c, 2 descarte 4c, 0 descarte 12o"
    hand = scene(hands, f"{MUS}, {discards}, 0 no_hay_mus, 0 envido 2", (12, 7))
    request = json.loads(request_line(view_of(hand, 1, senas=((), (Sena.MEDIAS,), (), (Sena.CIEGO,)))))
    assert set(request.pop("cards").split()) == set(hand.cards[1])
    assert request == {
        **{"seat": 1, "reyes": 8, "target": 40, "mano": 0, "score": [12, 7], "phase": "grande"},
        **{"stake": 2, "deje": 1, "legal": ["quiero", "no_quiero", "envido", "ordago"]},
        "calls": [
            *[["mus", f"{seat} mus"] for seat in range(4)],
            *[["descarte", f"{seat} descarte {count}"] for seat, count in ((3, 1), (1, 2), (2, 1), (0, 1))],
            ["mus", "0 no_hay_mus"],
            ["grande", "0 envido 2"],
        ],
        "declared": {"pares": None, "juego": None},
        "senas": {"3": ["ciego"]},
    }


def test_a_discard_is_secret_until_all_four_have_chosen():
    hand = scene({0: "12o 7o 5o 4o"}, f"{MUS}, 0 descarte 7o 5o")
    assert [phase for phase, _ in json.loads(request_line(view_of(hand, 1)))["calls"]] == ["mus"] * 4
