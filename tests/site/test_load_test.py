"""The load test's own honesty. tests/operations/test_loadtest.py runs it whole."""

import asyncio
from random import Random

import pytest

from games.models import Hand, Match
from games.state.table import Source
from mus_site.loadtest import connection, histories, ledger, tables
from mus_site.loadtest.ledger import Balance, Made, Stored
from mus_site.loadtest.report import Timing, figures_of
from mus_site.loadtest.tables import Measurements
from stats.models import HandResult
from stats.recount import recount_match
from tests.tables import redeal, say

MUS, PASO = Made.of("1.1.0", 0, "mus"), Made.of("1.1.5", 2, "paso")


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ([Stored(MUS, Source.PLAYER), Stored(PASO, Source.PLAYER)], Balance()),
        ([Stored(MUS, Source.PLAYER)] * 2, Balance(missing=1, surplus=1)),
        ([Stored(MUS, Source.PLAYER), Stored(Made.of("1.1.5", 2, "ordago"), Source.PLAYER)], Balance(1, 1)),
        ([Stored(MUS, Source.PLAYER), Stored(PASO, Source.CLOCK)], Balance(by_the_clock=1)),
    ],
)
def test_a_loss_and_a_duplicate_do_not_cancel(stored, expected):
    assert ledger.balance([MUS, PASO], stored) == expected


def test_stored_calls_are_known_by_the_question_that_they_answered(playing_room):
    table = say(redeal(playing_room.match_id).match_id, "0 mus")
    earlier = ledger.calls_so_far([playing_room.code])
    say(table.match_id, "1 no_hay_mus")
    assert ledger.calls_since([playing_room.code], earlier) == [
        Stored(Made.of(table.prompt, 1, "no_hay_mus"), Source.PLAYER)
    ]


def test_calls_that_were_given_up_count_in_the_percentiles():
    game = Timing(Measurements([0.01] * 98, [1000] * 392, unanswered=2), 1, 1, 98)
    figures = figures_of(game, Timing(Measurements([0.01]), 1, 1, 1), [0])
    assert (figures["p50_ms"], figures["p99_ms"]) == (10, 1000 * tables.PATIENCE_SECONDS)


class Socket:
    """Gives back what it is sent, unless it is dead."""

    def __init__(self, alive):
        self._alive, self._inbox, self.transport = alive, asyncio.Queue(), self

    async def send(self, data, **_):
        if self._alive:
            self._inbox.put_nowait(data)

    async def recv(self, **_):
        return await self._inbox.get()

    async def close(self):
        pass

    def abort(self):
        pass


class Echo(tables.RelayTable):
    def __init__(self, *alive):
        super().__init__(0, [0], Random(1))
        self.seats, self._sockets = range(1), map(Socket, alive)

    async def _connect(self, seat):
        self._entered(seat)
        return next(self._sockets)


async def test_a_call_is_timed_from_when_it_was_due(monkeypatch):
    monkeypatch.setattr(tables, "monotonic", lambda: 100.0)
    table = Echo(True)
    await table.open()
    await table.call(due=93.0)
    await table.call(due=99.0 - tables.PATIENCE_SECONDS)
    await table.close()
    assert (table.tally.delays, table.tally.unanswered) == ([7.0], 1)


async def test_a_page_gives_up_a_socket_that_leaves_its_call_unanswered(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_RETRY_SECONDS", 0)
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.05)
    table = Echo(False, True)
    await table.open()
    await table.call()
    await table.close()
    assert (table.tally.disconnected, len(table.tally.delays)) == (1, 1)


def test_a_copied_history_is_as_good_as_a_played_one(db):
    player = histories.veteran(7, seed=1, played=2)
    assert histories.matches_of(player.player_id) == Match.objects.count() == 7
    copied = list(HandResult.objects.order_by("match", "number").values_list("match", "number", "counts"))
    assert len(copied) == Hand.objects.count()
    recount_match(Match.objects.latest("pk").pk)
    assert (
        list(HandResult.objects.order_by("match", "number").values_list("match", "number", "counts"))
        == copied
    )
