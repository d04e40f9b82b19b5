"""The log says what happens to seats, both to a page that is there and to one that is reloaded."""

import pytest

from accounts.models import Player
from games import services
from games.engine.senas import Sena
from rooms.services import lobby, matches, membership, seats
from rooms.sockets.feed import Feed
from tests.tables import redeal, say


class Reader:
    def __init__(self, life, player):
        self.life, self.feed, self.lines = life, Feed(player.pk), []
        self.read()

    def read(self):
        update = self.feed.update(self.life.now)
        framed = [line for frame in update.get("frames", ()) for line in frame.get("lines", ())]
        self.lines += [line.text for line in (*update.get("log", ()), *framed)]
        return self.lines


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (lambda room, host, one: membership.leave(room, one), "Nerea has left."),
        (lambda room, host, one: seats.stand_up(room, one), "Nerea has stood up to watch."),
        (membership.remove, "The host has removed Nerea."),
    ],
)
def test_a_computer_taking_a_seat_is_told_with_its_reason(playing, host, rival, event, words):
    reader = Reader(playing, host)
    event(playing.room.pk, host.pk, rival.pk)
    assert reader.read()[-1] == f"{words} A computer takes the seat."
    assert Reader(playing, host).lines == reader.read()


def test_the_wait_for_a_stand_in_is_counted_down_and_its_end_is_told(playing, host, rival):
    reader = Reader(playing, rival)
    playing.disconnect(host)
    assert reader.read()[-1] == "Ane is away. A computer stands in within 45 s"
    assert "data-until" in playing.page(rival)

    known = len(reader.lines)
    playing.wait(46)
    notice, call = reader.read()[known : known + 2]
    assert notice == "Ane is away. A computer stands in until they return."
    assert call in ("Ane: Mus", "Ane: No hay mus")
    playing.connect(host)
    assert reader.read()[-1] == "Ane is back."
    assert reader.lines.count("Ane is back.") == 1


def test_a_return_in_time_ends_the_wait_in_the_log_too(playing, host, rival):
    reader = Reader(playing, rival)
    playing.disconnect(host)
    reader.read()
    playing.connect(host)
    reader.read()
    assert reader.read()[-2:] == ["Ane is away. A computer stands in within 45 s", "Ane is back."]


def test_a_call_made_by_the_turn_clock_says_so(gathered, host, rival):
    lobby.configure(gathered.room.pk, host.pk, {"turn_clock": "15"})
    matches.start(gathered.room.pk, host.pk)
    redeal(gathered.now.table.match_id)
    readers = [Reader(gathered, player) for player in (host, rival)]
    gathered.wait(16)
    told = [[line for line in reader.read() if "time" in line] for reader in readers]
    assert told == [
        ["Your time ran out. A computer makes this call for you."],
        ["Ane ran out of time. A computer makes this call."],
    ]


def test_a_reload_keeps_each_sena_in_its_place_and_shows_none_that_was_missed(playing, players):
    table = say(playing.now.table.match_id, "0 mus")
    table = services.send_sena(table, players[2].pk, Sena.CIEGO, None)
    say(table.match_id, "1 mus")
    assert Reader(playing, players[0]).lines[-3:] == ["You: Mus", "Jon: Ciego", "Nerea: Mus"]
    for seat in (1, 3):
        assert ("Jon: Ciego" in Reader(playing, players[seat]).lines) == (seat in table.senas[0].seen_by)


def test_the_count_says_to_whom_a_deje_was_paid(playing, host, rival):
    calls = [
        "0 no_hay_mus",
        "0 envido 2",
        "1 no_quiero",
        "3 no_quiero",
        "0 ordago",
        "1 no_quiero",
        "3 no_quiero",
    ]
    say(playing.now.table.match_id, *calls)
    playing.play(rash=False, until=lambda table: table.hand.over)
    assert "Grande: refused, deje paid: 1 to us" in Reader(playing, host).lines
    assert "Grande: refused, deje paid: 1 to them" in Reader(playing, rival).lines


def test_a_right_to_left_name_is_fenced_off_from_its_call(playing, host, rival):
    Player.objects.filter(pk=host.pk).update(name="سلمى")
    say(playing.now.table.match_id, "0 mus")
    assert Reader(playing, rival).lines[-1] == "\u2068سلمى\u2069: Mus"
